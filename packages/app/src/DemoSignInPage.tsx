import { ProxiedSignInPage } from '@backstage/core-components';
import type { IdentityApi } from '@backstage/frontend-plugin-api';
import type { SignInPageProps } from '@backstage/plugin-app-react';
import { Alert, Avatar, Card, CardBody, Flex, Text } from '@backstage/ui';
import { type JSX, useState } from 'react';
import styles from './DemoSignInPage.module.css';
import { Mark } from './Mark';

const storageKey = 'slipway.demo-user';

const demoUsers = [
  { name: 'developer', role: 'Requests clusters for team-a' },
  { name: 'other-developer', role: 'Requests clusters for team-b' },
  { name: 'platform-1', role: 'Approves requests, in the platform team' },
  { name: 'platform-2', role: 'Approves requests, in the platform team' },
  { name: 'auditor', role: 'Reads the record, as one of the auditors' },
];

function UserPicker(props: {
  error?: Error;
  onPick(user: string): void;
}): JSX.Element {
  return (
    <main className={styles.page}>
      <Flex direction="column" align="center" gap="3" mb="4">
        <Mark size={56} />
        <Text as="h1" variant="title-small" weight="bold">
          Sign in to Slipway
        </Text>
        <Text as="p" color="secondary">
          This demo has no passwords. Choose who to be.
        </Text>
      </Flex>
      {props.error && (
        <Alert
          role="alert"
          status="danger"
          icon
          title="Could not sign in"
          description={props.error.message}
        />
      )}
      {demoUsers.map(({ name, role }) => (
        <Card
          key={name}
          label={`Sign in as ${name}`}
          onPress={() => props.onPick(name)}
        >
          <CardBody>
            <Flex align="center" gap="3">
              <Avatar
                src=""
                name={name.replace('-', ' ')}
                purpose="decoration"
              />
              <Flex direction="column" gap="0">
                <Text weight="bold">{name}</Text>
                <Text variant="body-small" color="secondary">
                  {role}
                </Text>
              </Flex>
            </Flex>
          </CardBody>
        </Card>
      ))}
    </main>
  );
}

export function DemoSignInPage(props: SignInPageProps): JSX.Element {
  const [{ user, attempt }, setChoice] = useState(() => ({
    user: localStorage.getItem(storageKey),
    attempt: 0,
  }));
  const pick = (name: string): void =>
    setChoice({ user: name, attempt: attempt + 1 });
  if (!user) {
    return <UserPicker onPick={pick} />;
  }

  const remember = (identity: IdentityApi): void => {
    localStorage.setItem(storageKey, user);
    const signOut = identity.signOut.bind(identity);
    identity.signOut = () => {
      localStorage.removeItem(storageKey);
      return signOut();
    };
    props.onSignInSuccess(identity);
  };

  return (
    <ProxiedSignInPage
      // It signs in once, when it mounts.
      key={attempt}
      provider="demo"
      headers={{ 'x-demo-user': user }}
      onSignInSuccess={remember}
      ErrorComponent={({ error }) => <UserPicker error={error} onPick={pick} />}
    />
  );
}

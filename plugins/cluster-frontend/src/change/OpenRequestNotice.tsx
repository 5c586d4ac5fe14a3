import { useRouteRef } from '@backstage/core-plugin-api';
import { Alert, Checkbox, Flex, Link } from '@backstage/ui';
import type { JSX } from 'react';
import { requestRouteRef } from '../routes';
import styles from './change.module.css';

export function OpenRequestNotice(props: {
  id: string;
  replace: boolean;
  onChange(replace: boolean): void;
}): JSX.Element {
  const requestRoute = useRouteRef(requestRouteRef);
  return (
    <Flex direction="column" gap="3">
      <Alert
        status="warning"
        icon
        title="This cluster has an open request"
        description={
          <>
            It takes one at a time. Wait for{' '}
            <Link
              href={requestRoute({ id: props.id })}
              target="_blank"
              className={styles.link}
            >
              the open request
            </Link>
            , or replace it. What it has already done is not undone.
          </>
        }
      />
      <Checkbox isSelected={props.replace} onChange={props.onChange}>
        Cancel the open request, and file this one in its place
      </Checkbox>
    </Flex>
  );
}

import {
  Alert,
  Button,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
  Flex,
  Text,
  TextAreaField,
  TextField,
} from '@backstage/ui';
import type { Change } from '@slipway/plugin-cluster-common';
import { type JSX, useId, useState } from 'react';
import { explainFailure } from '../api/failures';
import formStyles from '../form/form.module.css';
import { Code } from '../ui/Code';
import { readable } from '../ui/format';
import { Hint } from '../ui/layout';
import styles from './ConfirmDialog.module.css';
import { type Risk, RiskLabels } from './RiskLabels';
import { useSending } from './useSending';

export interface Wording {
  question: string;
  consequence: string;
  confirm: string;
  destructive?: boolean;
  /** It lets the plan run, so it names the digest, and a destructive plan takes the typed phrase. */
  approves?: boolean;
  text?: { label: string; required: boolean };
}

interface Subject {
  title: string;
  risk: Risk;
  digest: string;
  changes: Change[];
  /** What is typed to approve something destructive, and what to call it. */
  phrase: { text: string; name: string };
}

/** Asks before a decision on a request or a campaign is sent. */
export function ConfirmDialog(props: {
  wording: Wording;
  subject: Subject;
  send(text: string): Promise<unknown>;
  onDone(): void;
  onClose(): void;
}): JSX.Element {
  const { wording, subject, onClose } = props;
  const { risk, phrase } = subject;
  const obstacleId = useId();
  const [text, setText] = useState('');
  const [typed, setTyped] = useState('');
  const sending = useSending(() => props.send(text.trim()), props.onDone);

  const takesPhrase = wording.approves && risk.disruption === 'destructive';
  // A phone's keyboard capitalises the first letter, and adds a space to a word.
  const confirmed = typed.trim().toLowerCase() === phrase.text.toLowerCase();
  const obstacle = [
    takesPhrase && !confirmed && `Type ${phrase.name}.`,
    wording.text?.required &&
      !text.trim() &&
      `Give a ${wording.text.label.toLowerCase()}.`,
  ].find(Boolean);

  return (
    <Dialog
      isOpen
      // A stray tap beside the dialog would lose what was typed.
      isDismissable={!text && !typed}
      onOpenChange={onClose}
      width={520}
    >
      <DialogHeader>{wording.question}</DialogHeader>
      <DialogBody className={formStyles.inputs}>
        <Flex direction="column" gap="3" className={styles.body}>
          <Text weight="bold">{subject.title}</Text>
          <RiskLabels risk={risk} />
          <Text as="p">{wording.consequence}</Text>
          {takesPhrase && (
            <>
              {subject.changes
                .filter(change => change.disruption === 'destructive')
                .map((change, index) => (
                  <Alert
                    key={index}
                    status="danger"
                    icon
                    title={readable(change.description)}
                  />
                ))}
              <TextField
                label={`Type ${phrase.text} to confirm`}
                isRequired
                autoComplete="off"
                spellCheck="false"
                value={typed}
                onChange={setTyped}
              />
            </>
          )}
          {wording.text && (
            <TextAreaField
              label={wording.text.label}
              secondaryLabel={wording.text.required ? 'required' : 'optional'}
              isRequired={wording.text.required}
              rows={2}
              maxLength={2000}
              value={text}
              onChange={setText}
            />
          )}
          {wording.approves && (
            <div>
              <Hint>Plan digest</Hint>
              <Code>{subject.digest}</Code>
            </div>
          )}
        </Flex>
      </DialogBody>
      <DialogFooter className={styles.footer}>
        {sending.error && (
          <Alert
            className={styles.refusal}
            role="alert"
            status="danger"
            icon
            title={explainFailure(sending.error)}
          />
        )}
        <Text id={obstacleId} color="secondary" className={styles.obstacle}>
          {obstacle}
        </Text>
        <Button variant="secondary" onPress={onClose}>
          Go back
        </Button>
        <Button
          destructive={wording.destructive || takesPhrase}
          isDisabled={Boolean(obstacle)}
          aria-describedby={obstacleId}
          isPending={sending.isPending}
          onPress={() => sending.mutate()}
        >
          {wording.confirm}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

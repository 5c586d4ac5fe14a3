import { useApi } from '@backstage/core-plugin-api';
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
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { type JSX, useId, useState } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { explainFailure } from '../api/failures';
import formStyles from '../form/form.module.css';
import { Code } from '../ui/Code';
import { readable } from '../ui/format';
import { Hint } from '../ui/layout';
import styles from './ActionDialog.module.css';
import { type ConfirmedAction, confirmations } from './requestActions';
import { RiskLabels } from './RiskLabels';
import { requestTitle } from './requestTitle';
import { useSending } from './useSending';

export function ActionDialog(props: {
  action: ConfirmedAction;
  request: ClusterRequest;
  onDone(): void;
  onClose(): void;
}): JSX.Element {
  const { request, onClose } = props;
  const { name, plan } = request;
  const action = confirmations[props.action];
  const api = useApi(clusterApiRef);
  const obstacleId = useId();
  const [text, setText] = useState('');
  const [typedName, setTypedName] = useState('');
  const sending = useSending(
    () => action.send(api, request, text.trim()),
    props.onDone,
  );

  const takesName = action.approves && request.disruption === 'destructive';
  // A phone's keyboard capitalises the first letter, and adds a space to a word.
  const named = typedName.trim().toLowerCase() === name.toLowerCase();
  const obstacle = [
    takesName && !named && "Type the cluster's name.",
    action.text?.required &&
      !text.trim() &&
      `Give a ${action.text.label.toLowerCase()}.`,
  ].find(Boolean);

  return (
    <Dialog
      isOpen
      // A stray tap beside the dialog would lose what was typed.
      isDismissable={!text && !typedName}
      onOpenChange={onClose}
      width={520}
    >
      <DialogHeader>{action.question}</DialogHeader>
      <DialogBody className={formStyles.inputs}>
        <Flex direction="column" gap="3" className={styles.body}>
          <Text weight="bold">
            {requestTitle(request)} in {request.target}
          </Text>
          <RiskLabels request={request} />
          <Text as="p">{action.consequence}</Text>
          {takesName && (
            <>
              {plan.changes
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
                label={`Type ${name} to confirm`}
                isRequired
                autoComplete="off"
                spellCheck="false"
                value={typedName}
                onChange={setTypedName}
              />
            </>
          )}
          {action.text && (
            <TextAreaField
              label={action.text.label}
              secondaryLabel={action.text.required ? 'required' : 'optional'}
              isRequired={action.text.required}
              rows={2}
              maxLength={2000}
              value={text}
              onChange={setText}
            />
          )}
          {action.approves && (
            <div>
              <Hint>Plan digest</Hint>
              <Code>{plan.digest}</Code>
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
          destructive={action.destructive || takesName}
          isDisabled={Boolean(obstacle)}
          aria-describedby={obstacleId}
          isPending={sending.isPending}
          onPress={() => sending.mutate()}
        >
          {action.confirm}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

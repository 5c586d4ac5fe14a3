import {
  Button,
  Dialog,
  DialogBody,
  DialogFooter,
  DialogHeader,
  Flex,
  Text,
  TextAreaField,
} from '@backstage/ui';
import { type Finding, hasErrors } from '@slipway/plugin-cluster-common';
import { type JSX, type ReactNode, useState } from 'react';
import { Failure } from '../form/Failure';
import formStyles from '../form/form.module.css';
import { TextInput } from '../form/inputs/TextInput';
import { type LivePlan, useLivePlan } from '../form/useLivePlan';
import styles from './change.module.css';
import { OpenRequestNotice } from './OpenRequestNotice';
import { PlanPane, changesNothing } from './PlanPane';
import type { ClusterIntent, DialogProps } from './types';
import { useFiling } from './useFiling';

interface RequestDialogProps extends DialogProps {
  title: string;
  description?: string;
  /** Absent while the form is untouched. With `replaces`, replacing that request is chosen already. */
  intent: (ClusterIntent & { replaces?: string }) | undefined;
  /** Why the form's answers cannot be planned as they stand. */
  incomplete?: string;
  /** The inputs, given the plan's findings. */
  children?: (findings: Finding[]) => ReactNode;
}

function obstacleIn(livePlan: LivePlan): string | undefined {
  if (livePlan.state === 'planning') return 'Planning…';
  if (livePlan.state === 'failed') return 'There is no plan to request.';
  if (livePlan.state === 'incomplete' || changesNothing(livePlan))
    return 'There is nothing to request.';
  if (livePlan.findings.some(({ code }) => code === 'target-read-only'))
    return 'This target is read-only.';
  return hasErrors(livePlan.findings) ? 'The plan has errors.' : undefined;
}

/** Shows the live plan of an intent, and files the plan that was seen. */
export function RequestDialog(props: RequestDialogProps): JSX.Element {
  const { cluster, intent, incomplete, children, onClose } = props;
  const { target, name, openRequestId } = cluster;
  const [reason, setReason] = useState(props.earlier?.reason ?? '');
  const [typedName, setTypedName] = useState<string>();
  // An id, since agreeing to cancel one request is not agreeing to cancel the next.
  const [toReplace, setToReplace] = useState(intent?.replaces);

  const request =
    intent && !incomplete
      ? { ...intent, target, name, replaces: openRequestId }
      : undefined;
  const livePlan = useLivePlan(request);
  // A refusal mostly means that the cluster has moved on since the plan.
  const filing = useFiling({ filed: onClose, refused: livePlan.planAgain });

  const deletes = intent?.operation === 'delete';
  const obstacle = [
    incomplete,
    obstacleIn(livePlan),
    openRequestId && toReplace !== openRequestId && 'Another request is open.',
    deletes && typedName?.trim() !== name && "Type the cluster's name.",
    !reason.trim() && 'Give a reason.',
  ].find(Boolean);

  const submit = (): void => {
    if (request && livePlan.state === 'planned') {
      const { digest } = livePlan.plan;
      filing.mutate({ ...request, digest, reason: reason.trim() });
    }
  };

  const description = props.description && (
    <Text as="p" color="secondary">
      {props.description}
    </Text>
  );
  return (
    <Dialog
      isOpen
      // A stray click beside the dialog would lose the answers.
      isDismissable={false}
      onOpenChange={onClose}
      className={styles.dialog}
      width={children ? 1160 : 1000}
    >
      <DialogHeader>{props.title}</DialogHeader>
      <DialogBody className={formStyles.inputs}>
        <div
          className={`${styles.body} ${children ? styles.withInputs : styles.planFirst}`}
        >
          {(description || children) && (
            <Flex direction="column" gap="4" className={styles.lead}>
              {description}
              {children?.(livePlan.findings)}
            </Flex>
          )}
          <PlanPane livePlan={livePlan} incomplete={incomplete} />
          <Flex direction="column" gap="4">
            {openRequestId && (
              <OpenRequestNotice
                id={openRequestId}
                replace={toReplace === openRequestId}
                onChange={replace =>
                  setToReplace(replace ? openRequestId : undefined)
                }
              />
            )}
            {deletes && (
              <TextInput
                label={`Type ${name} to confirm`}
                value={typedName}
                onChange={setTypedName}
                findings={[]}
              />
            )}
            <TextAreaField
              label="Reason"
              description="The approvers read this beside the plan."
              rows={2}
              maxLength={2000}
              value={reason}
              onChange={setReason}
            />
          </Flex>
        </div>
      </DialogBody>
      <DialogFooter className={styles.footer}>
        {filing.error && (
          <div className={styles.refusal}>
            <Failure title="The request was not filed" error={filing.error} />
          </div>
        )}
        <Text role="status" color="secondary" className={styles.obstacle}>
          {obstacle}
        </Text>
        <div className={styles.buttons}>
          <Button variant="secondary" onPress={onClose}>
            Cancel
          </Button>
          <Button
            destructive={deletes}
            isDisabled={Boolean(obstacle)}
            isPending={filing.isPending}
            onPress={submit}
          >
            {deletes ? 'Request deletion' : 'Submit request'}
          </Button>
        </div>
      </DialogFooter>
    </Dialog>
  );
}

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
import { refusalIn, runsAtOnce } from '../form/consequences';
import { Failure } from '../form/Failure';
import formStyles from '../form/form.module.css';
import { TextInput } from '../form/inputs/TextInput';
import { type LivePlan, planToShow, useLivePlan } from '../form/useLivePlan';
import styles from './change.module.css';
import { OpenRequestNotice } from './OpenRequestNotice';
import { PlanPane, changesNothing } from './PlanPane';
import type { ClusterIntent, DialogProps, RequestSubject } from './types';
import { useFiling } from './useFiling';

interface RequestDialogProps extends Omit<DialogProps, 'cluster'> {
  cluster: RequestSubject;
  title: string;
  description?: string;
  /** Absent while the form is untouched. With `replaces`, replacing that request is chosen already. */
  intent:
    (ClusterIntent & { replaces?: string; stateFile?: string }) | undefined;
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
  return (
    refusalIn(livePlan.findings) ??
    (hasErrors(livePlan.findings) ? 'The plan has errors.' : undefined)
  );
}

function submitLabel(deletes: boolean, atOnce: boolean): string {
  if (atOnce) return deletes ? 'Delete now' : 'Run now';
  return deletes ? 'Request deletion' : 'Submit request';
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
  const plan = planToShow(livePlan);
  const atOnce = runsAtOnce(plan);
  // With no approver to type the name, the requester does.
  const takesName = deletes || (atOnce && plan?.disruption === 'destructive');
  const obstacle = [
    incomplete,
    obstacleIn(livePlan),
    openRequestId && toReplace !== openRequestId && 'Another request is open.',
    takesName && typedName?.trim() !== name && "Type the cluster's name.",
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
          <PlanPane
            cluster={cluster}
            livePlan={livePlan}
            incomplete={incomplete}
          />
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
            {takesName && (
              <TextInput
                label={`Type ${name} to confirm`}
                value={typedName}
                onChange={setTypedName}
                findings={[]}
              />
            )}
            <TextAreaField
              label="Reason"
              description="It is kept with the plan, for approvers and auditors."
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
          {obstacle || (atOnce && 'This runs at once, without a vote.')}
        </Text>
        <div className={styles.buttons}>
          <Button variant="secondary" onPress={onClose}>
            Cancel
          </Button>
          <Button
            destructive={takesName}
            isDisabled={Boolean(obstacle)}
            isPending={filing.isPending}
            onPress={submit}
          >
            {submitLabel(deletes, atOnce)}
          </Button>
        </div>
      </DialogFooter>
    </Dialog>
  );
}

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
} from '@backstage/ui';
import {
  type ClusterRequest,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { explainFailure } from '../api/failures';
import { DisruptionLabel } from '../plan/DisruptionLabel';
import { Code } from '../ui/Code';
import { Hint, Inline } from '../ui/layout';
import { type ActionId, requestActions } from './requestActions';
import { requestTitle } from './requestTitle';

export function ActionDialog(props: {
  action: ActionId;
  request: ClusterRequest;
  onClose(): void;
}): JSX.Element {
  const { request, onClose } = props;
  const action = requestActions[props.action];
  const api = useApi(clusterApiRef);
  const cache = useQueryClient();
  const [comment, setComment] = useState('');
  const sending = useMutation({
    mutationFn: () => action.send(api, request, comment.trim()),
    // At once: the page behind takes no clicks, and may already show the outcome.
    onSuccess: onClose,
    // Also after a refusal, which mostly means that the request has moved on.
    onSettled() {
      cache.invalidateQueries({ queryKey: [signalChannels.requests] });
    },
  });
  const required = action.comment === 'required';

  return (
    <Dialog isOpen onOpenChange={onClose} width={520}>
      <DialogHeader>{action.question}</DialogHeader>
      <DialogBody>
        <Flex direction="column" gap="3">
          <Inline>
            <Text weight="bold">
              {requestTitle(request)} in {request.target}
            </Text>
            <DisruptionLabel disruption={request.disruption} />
          </Inline>
          <Text as="p">{action.consequence}</Text>
          {props.action === 'approve' && (
            <div>
              <Hint>Plan digest</Hint>
              <Code>{request.plan.digest}</Code>
            </div>
          )}
          {action.comment && (
            <TextAreaField
              label="Comment"
              secondaryLabel={action.comment}
              isRequired={required}
              maxLength={2000}
              value={comment}
              onChange={setComment}
            />
          )}
          {sending.error && (
            <Alert
              role="alert"
              status="danger"
              icon
              title={explainFailure(sending.error)}
            />
          )}
        </Flex>
      </DialogBody>
      <DialogFooter>
        <Button variant="secondary" onPress={onClose}>
          Go back
        </Button>
        <Button
          destructive={action.destructive}
          isDisabled={required && !comment.trim()}
          isPending={sending.isPending}
          onPress={() => sending.mutate()}
        >
          {action.confirm}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}

import { useApi } from '@backstage/core-plugin-api';
import { Alert, Button, Flex, TextAreaField } from '@backstage/ui';
import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { explainFailure } from '../api/failures';
import formStyles from '../form/form.module.css';
import { readable } from '../ui/format';
import { Hint, Section } from '../ui/layout';
import { Remark } from '../ui/Remark';
import { useSending } from './useSending';

function CommentForm({ id }: { id: string }): JSX.Element {
  const api = useApi(clusterApiRef);
  const [text, setText] = useState('');
  const comment = text.trim();
  const sending = useSending(
    () => api.comment(id, { comment }),
    () => setText(''),
  );
  return (
    <Flex direction="column" gap="2" className={formStyles.inputs}>
      <TextAreaField
        label="Add a comment"
        rows={2}
        maxLength={2000}
        isReadOnly={sending.isPending}
        value={text}
        onChange={setText}
      />
      {sending.error && (
        <Alert
          role="alert"
          status="danger"
          icon
          title={explainFailure(sending.error)}
        />
      )}
      {comment && (
        <div>
          <Button
            variant="secondary"
            isPending={sending.isPending}
            onPress={() => sending.mutate()}
          >
            Post comment
          </Button>
        </div>
      )}
    </Flex>
  );
}

export function Comments({
  request,
}: {
  request: ClusterRequest;
}): JSX.Element {
  const { allowed, reason = '' } = request.can.comment;
  return (
    <Section title="Comments">
      {request.timeline
        .filter(({ event }) => event === 'comment')
        .map(({ sequence, actor, at, message }) => (
          <Remark key={sequence} by={actor} at={at} text={message} />
        ))}
      {allowed ? (
        <CommentForm id={request.id} />
      ) : (
        <Hint>{readable(reason)}</Hint>
      )}
    </Section>
  );
}

import type { JSX } from 'react';
import { EntityLink } from '../ui/EntityLink';
import { actorName } from '../ui/format';
import { Time } from '../ui/Time';

export function RequestedBy(props: {
  requester: string;
  createdAt: string;
}): JSX.Element {
  const { requester, createdAt } = props;
  return (
    <>
      Requested by{' '}
      {requester.startsWith('user:') ? (
        <EntityLink entityRef={requester} />
      ) : (
        actorName(requester)
      )}{' '}
      <Time at={createdAt} />
    </>
  );
}

import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink, Text } from '@backstage/ui';
import { RiArrowRightLine } from '@remixicon/react';
import type { JSX } from 'react';
import { useRequests } from '../api/queries';
import { requestRouteRef, requestsRouteRef } from '../routes';
import { requestTitle } from './requestTitle';
import styles from './Review.module.css';

/** Leads on to the riskiest request that still waits for the reader. */
export function NextRequest({ after }: { after: string }): JSX.Element {
  const requestRoute = useRouteRef(requestRouteRef);
  const requestsRoute = useRouteRef(requestsRouteRef);
  // Two, since the answer may be from before the vote.
  const { data } = useRequests({ view: 'waiting', limit: 2 });
  const next = data?.items.find(({ id }) => id !== after);
  return (
    <div className={styles.next} role="status">
      <Text>
        Recorded.{' '}
        {next
          ? `Next: ${requestTitle(next)}`
          : data && 'No other request awaits your vote.'}
      </Text>
      <ButtonLink
        variant={next ? 'primary' : 'secondary'}
        href={
          next
            ? requestRoute({ id: next.id })
            : `${requestsRoute()}?view=waiting`
        }
        iconEnd={<RiArrowRightLine aria-hidden />}
      >
        {next ? 'Next request' : 'Inbox'}
      </ButtonLink>
    </div>
  );
}

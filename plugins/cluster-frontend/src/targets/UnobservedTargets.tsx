import { Alert } from '@backstage/ui';
import type { Target } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Time } from '../ui/Time';

export function UnobservedTargets(props: { targets: Target[] }): JSX.Element {
  return (
    <>
      {props.targets
        .filter(target => !target.observed)
        .map(({ name, error, lastSeenAt }) => (
          <Alert
            key={name}
            role="status"
            status="warning"
            icon
            title={`Slipway cannot see ${name}`}
            description={
              <>
                {error && <div>{error}</div>}
                {lastSeenAt ? (
                  <>
                    Its clusters are shown as they were when last seen,{' '}
                    <Time at={lastSeenAt} />.
                  </>
                ) : (
                  'It has not answered yet, so its clusters are not listed.'
                )}
              </>
            }
          />
        ))}
    </>
  );
}

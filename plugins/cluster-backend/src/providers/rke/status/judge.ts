import { rkeSteps } from '@slipway/plugin-cluster-common/internal';
import { isEqual } from 'lodash';
import semver from 'semver';
import type { Connection, Convergence } from '../../provider';
import { specAfter, versionOf } from '../spec';

export function judge({
  plan,
  results,
  observation: { spec, status, revision },
}: Parameters<Connection['judge']>[0]): Convergence {
  const { operation } = plan.intent;
  if (operation === 'delete' || status.phase !== 'ready') {
    return { state: 'waiting' };
  }
  const isDone =
    operation === 'adopt' ||
    (revision.requestId === results[rkeSteps.up.id]?.requestId &&
      isEqual(specAfter(plan, spec), spec) &&
      revision.verified &&
      status.version === semver.coerce(versionOf(spec))?.version);
  return { state: isDone ? 'succeeded' : 'waiting' };
}

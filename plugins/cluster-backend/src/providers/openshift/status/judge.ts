import { openShiftSteps } from '@slipway/plugin-cluster-common/internal';
import { isEqual } from 'lodash';
import type { Connection, Convergence } from '../../provider';
import { specAfter } from '../spec';
import { revisionSchema } from './revision';

export function judge({
  plan,
  results,
  observation: { spec, status, revision },
}: Parameters<Connection['judge']>[0]): Convergence {
  const { requestId } = revisionSchema.parse(revision);
  const isDone =
    status.phase === 'ready' &&
    requestId === results[openShiftSteps.verify.id]?.requestId &&
    isEqual(specAfter(plan, spec), spec) &&
    // A scaling has seen to its own nodes, and does not answer for the operators.
    (plan.intent.operation === 'update' || status.health === 'healthy');
  return { state: isDone ? 'succeeded' : 'waiting' };
}

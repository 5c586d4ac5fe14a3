import { specAfter } from '../costs/usageOf';
import type { Database } from '../database/Database';
import { findExpiry } from '../expiry/expiryStore';
import type { Directory } from '../identity/Directory';
import { clusterRow } from '../inventory/clusterRow';
import type { Policy, Ruling } from '../policy/Policy';
import type { StoredRequest } from '../requests/requestStore';
import type { Targets } from '../targets/Targets';
import { questionOf } from './questionOf';
import type { Records } from './recordChanges';

/** What today's policy says of a stored plan. A half-done run cannot be planned anew, so a retry asks this. */
export async function ruleAgain(
  request: StoredRequest,
  deps: {
    database: Database;
    targets: Targets;
    directory: Directory;
    policy: Policy;
  },
): Promise<Ruling> {
  const { db } = deps.database;
  const { plan, clusterId } = request;
  const target = deps.targets.get(request.target);
  const cluster = await clusterRow(db, request).first();
  const expiresAt = (await findExpiry(db, clusterId))?.expiresAt;

  const standing: Records = {
    owner: plan.owner,
    environment: plan.environment,
    expiresAt,
  };
  const recordsAt = (side: 'before' | 'after'): Records => ({
    ...standing,
    ...Object.fromEntries(
      plan.changes
        .filter(({ address, path }) => !address && path in standing)
        .map(change => [change.path, change[side]]),
    ),
  });
  return deps.policy.decide(
    questionOf({
      plan,
      spec: specAfter(target, plan, cluster),
      records: { before: recordsAt('before'), after: recordsAt('after') },
      caller: await deps.directory.requesterOf(request),
      target,
      cluster,
      neverAutomatic: plan.policy.neverAutomatic,
    }),
  );
}

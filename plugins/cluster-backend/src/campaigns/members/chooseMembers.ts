import type {
  CampaignChange,
  ClusterFilter,
} from '@slipway/plugin-cluster-common';
import type { Inventory } from '../../inventory/Inventory';
import type { Grants } from '../../permissions/Grants';
import type { Targets } from '../../targets/Targets';
import { adoptionOf } from './adoptionOf';
import type { Candidate } from './Candidate';
import { claimsFromFile } from './claimsFromFile';
import { claimFromLabel } from './claimFromLabel';
import { mapClusters } from './fleetStore';
import { Groups, type GroupsDeps } from './Groups';
import { assertOneProvider, assertUsable, updateOf } from './updateOf';

/**
 * The clusters that a campaign is about, each with an intent or the reason for none. No two
 * intents name one cluster. It calls no target, so only a plan knows the newest patch of a
 * minor: a member whose plan has the finding `no-change` is unchanged too.
 * Plan the intents through `Planner.forBatch`.
 */
export async function chooseMembers(
  { filter, change }: { filter: ClusterFilter; change: CampaignChange },
  grants: Grants<'read'>,
  deps: GroupsDeps & { inventory: Inventory; targets: Targets },
): Promise<Candidate[]> {
  const { inventory, targets } = deps;
  const { rows } = await inventory.matching(filter, grants);
  if (change.kind !== 'adopt') {
    assertUsable(change);
    const candidates = await mapClusters(rows, (cluster, spec) =>
      updateOf(change, cluster, spec, targets),
    );
    if (change.kind === 'patch') assertOneProvider(candidates, targets);
    return candidates;
  }

  const { owners, environment } = change;
  const claims =
    owners.from === 'csv'
      ? await claimsFromFile(owners.text, {
          readable: (await inventory.matching({}, grants)).rows,
          matching: rows,
          target: filter.target,
        })
      : await mapClusters(rows, (cluster, spec) =>
          claimFromLabel(owners, cluster, spec, targets),
        );
  const groups = await Groups.read(deps);
  return claims.map(claim =>
    'cluster' in claim
      ? adoptionOf(claim, { groups, targets, environment })
      : claim,
  );
}

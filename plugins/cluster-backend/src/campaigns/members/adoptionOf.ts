import type { Environment } from '@slipway/plugin-cluster-common';
import { groupRefSchema } from '../../identity/groupRef';
import type { Targets } from '../../targets/Targets';
import { type Candidate, excluded } from './Candidate';
import type { FleetRow } from './fleetStore';
import type { Groups } from './Groups';
import { objectionToTarget } from './objectionToTarget';
import { quote } from './quote';

/** What a label or a row of the file says of one cluster. */
export interface Claim {
  cluster: FleetRow;
  /** As it is written. */
  owner: string;
  environment?: Environment;
  line?: number;
}

export function adoptedAlready(
  cluster: FleetRow,
  { environment, line }: Partial<Claim> = {},
): Candidate {
  const { target, name, owner } = cluster;
  const rest =
    environment && environment !== cluster.environment
      ? ` It stays in ${cluster.environment}: change that on its page.`
      : '';
  const message = `Slipway manages it for ${owner} already.${rest}`;
  return { target, name, line, owner, state: 'unchanged', message };
}

export function adoptionOf(
  claim: Claim,
  context: {
    groups: Groups;
    targets: Targets;
    /** Where neither the claim nor the cluster's spec gives one. */
    environment?: Environment;
  },
): Candidate {
  const { groups, targets } = context;
  const { cluster, line } = claim;
  const { target, name } = cluster;
  const owner = groupRefSchema.safeParse(claim.owner).data;
  const exclude = (message: string): Candidate => ({
    target,
    name,
    line,
    owner,
    ...excluded(message),
  });

  if (!owner) {
    return exclude(
      `${quote(claim.owner)} is not the name of a group. Write one as team-a or group:default/team-a.`,
    );
  }
  if (cluster.cluster_id) {
    return cluster.owner === owner
      ? adoptedAlready(cluster, claim)
      : exclude(
          `Slipway manages it for another owner, ${cluster.owner}. To give it to ${owner}, hand it over on its page.`,
        );
  }
  const objection = objectionToTarget(targets.find(target));
  if (objection) return exclude(objection);
  if (!groups.has(owner)) {
    const near = groups.nearMissOf(owner);
    return exclude(
      `The catalog has no group ${owner}.${near ? ` The nearest is ${near}.` : ''}`,
    );
  }

  const environment =
    claim.environment ?? cluster.spec_environment ?? context.environment;
  return {
    target,
    name,
    line,
    owner,
    intent: {
      operation: 'adopt',
      target,
      name,
      owner,
      ...(environment && { environment }),
    },
  };
}

import type { Caller, Finding, Intent } from '@slipway/plugin-cluster-common';
import type { Directory } from '../identity/Directory';
import type { ClusterRow } from '../inventory/clusterRow';
import { chooseNextOwner, chooseOwner } from './chooseOwner';

export interface Ownership {
  /** On create and adopt, the group in whose name it is asked. */
  before?: string;
  after?: string;
  findings: Finding[];
}

export async function planOwner(
  intent: Intent,
  caller: Caller,
  cluster: ClusterRow | undefined,
  directory: Pick<Directory, 'groupExists'>,
): Promise<Ownership> {
  if (intent.operation === 'create' || intent.operation === 'adopt') {
    const { owner, findings } = await chooseOwner(
      intent.owner,
      caller,
      directory,
    );
    return { before: owner, after: owner, findings };
  }
  const next =
    intent.operation === 'update' && intent.owner
      ? await chooseNextOwner(intent.owner, caller, directory)
      : undefined;
  return {
    before: cluster?.owner,
    after: next?.owner ?? cluster?.owner,
    findings: next?.findings ?? [],
  };
}

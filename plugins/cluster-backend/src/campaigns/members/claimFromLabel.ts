import type { JsonObject } from '@backstage/types';
import type { OwnerSource } from '@slipway/plugin-cluster-common';
import type { Targets } from '../../targets/Targets';
import { adoptedAlready, type Claim } from './adoptionOf';
import { type Candidate, excluded } from './Candidate';
import type { FleetRow } from './fleetStore';

export function claimFromLabel(
  { label, prefix = '', fallback }: Extract<OwnerSource, { from: 'label' }>,
  cluster: FleetRow,
  spec: JsonObject,
  targets: Targets,
): Claim | Candidate {
  const { target, name } = cluster;
  const provider = targets.find(target)?.provider;
  const value = provider?.labels?.(spec).get(label)?.trim();
  if (value) return { cluster, owner: `${prefix}${value}` };
  if (cluster.cluster_id) return adoptedAlready(cluster);
  if (fallback) return { cluster, owner: fallback };

  const objection = provider?.labels
    ? `It has no label or annotation ${label}.`
    : 'Slipway reads no labels from clusters of its provider. Name a fallback owner, or use a file.';
  return { target, name, ...excluded(objection) };
}

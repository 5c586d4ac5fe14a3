import type { JsonObject } from '@backstage/types';
import type {
  CampaignChange,
  SpecChange,
} from '@slipway/plugin-cluster-common';
import { isEmpty, uniq } from 'lodash';
import { listOf } from '../../providers/shared/suggest';
import type { Targets } from '../../targets/Targets';
import { type Candidate, excluded, type Outcome } from './Candidate';
import type { FleetRow } from './fleetStore';
import { objectionToTarget } from './objectionToTarget';
import { refuse } from './refuse';

type Update = Exclude<CampaignChange, { kind: 'adopt' }>;

const deeds: Record<SpecChange['kind'], string> = {
  upgrade: 'upgrade Kubernetes',
  image: 'update a machine image',
  maintenance: 'set a maintenance window',
  hibernation: 'set hibernation schedules',
};

/** Every cluster would pass for having had such a change already. */
export function assertUsable(change: Update): void {
  if (
    change.kind === 'upgrade' &&
    !/^v?[1-9]\d*\.\d+(\.\d+([+-][\w.+-]+)?)?$/.test(change.version)
  ) {
    refuse(
      'version-invalid',
      'change.version',
      'Give a minor, such as 1.33, or a release, such as 1.33.5.',
    );
  }
  if (change.kind === 'image' && !/^\d/.test(change.version)) {
    refuse(
      'version-invalid',
      'change.version',
      "Give the image's version by its number, such as 24.4.1.",
    );
  }
  if (change.kind === 'patch' && isEmpty(change.patch)) {
    refuse('patch-empty', 'change.patch', 'The patch is empty.');
  }
}

/** To another provider, the patch would be fields that it does not model and passes on. */
export function assertOneProvider(
  candidates: Candidate[],
  targets: Targets,
): void {
  const providers = uniq(
    candidates
      .filter(candidate => 'intent' in candidate)
      .map(({ target }) => targets.get(target).provider.declaration.id),
  );
  if (providers.length > 1) {
    refuse(
      'providers-mixed',
      'filter',
      `A patch fits the spec of one provider, and the filter matches clusters of several: ${listOf(providers.sort())}. Narrow it to one.`,
    );
  }
}

export function updateOf(
  change: Update,
  cluster: FleetRow,
  spec: JsonObject,
  targets: Targets,
): Candidate {
  const { target, name, owner } = cluster;
  return { target, name, owner, ...outcomeOf(change, cluster, spec, targets) };
}

function outcomeOf(
  change: Update,
  { target, name, cluster_id: id }: FleetRow,
  spec: JsonObject,
  targets: Targets,
): Outcome {
  const objection = objectionToTarget(targets.find(target));
  if (objection) return excluded(objection);
  if (id === null) {
    return excluded('Slipway only sees this cluster. Adopt it first.');
  }

  const patching = (patch: JsonObject): Outcome => ({
    intent: { operation: 'update', target, name, patch },
  });
  if (change.kind === 'patch') return patching(change.patch);

  const { connection, provider } = targets.get(target);
  const amendment = connection.amend?.(change, spec);
  if (!amendment) {
    return excluded(
      `A campaign cannot ${deeds[change.kind]} on ${provider.declaration.title} clusters.`,
    );
  }
  return 'patch' in amendment ? patching(amendment.patch) : amendment;
}

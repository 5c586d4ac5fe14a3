import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  type Change,
  checkPatch,
  differencesBetween,
  patchFor,
} from '@slipway/plugin-cluster-common';
import { mirantisSpecSchema } from '@slipway/plugin-cluster-common/internal';
import { compact } from 'lodash';
import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, findingsFromZod } from '../../shared/findings';
import { describeRemoval, machineFacts } from '../../shared/openstack/machines';
import { removeParams } from '../model/edit';
import { orFault } from '../model/Folder';
import { initPathOf, pathOf } from '../model/keys';
import { readSettings, staleKeys } from '../settings';
import type { Site } from '../Site';
import { sightClusters, type Sighting } from '../status/sightings';
import { checkModel } from './checkModel';
import {
  checkIds,
  modelFacts,
  pinParams,
  plannedFiles,
  renamingOf,
} from './parts';

type Part = Partial<ProviderPlan>;

const adoption: Change = {
  path: '',
  description:
    'Slipway starts to manage the ten keys. The model is not touched, and Slipway will never remove these servers.',
  disruption: 'none',
};

/** An update, an adoption or a delete. */
export async function planExisting(
  site: Site,
  { intent, cluster }: PlanInput,
): Promise<ProviderPlan> {
  const { operation, name } = intent;
  const [sighting] = await sightClusters(site, name);
  const isSame = cluster?.externalId
    ? sighting?.externalId === cluster.externalId
    : sighting?.managed && sighting.managed.id === cluster?.id;
  if (!isSame) return planMissing(name, operation === 'delete');

  const { externalId, spec, size } = sighting;
  const facts = [...modelFacts(site, name), ...machineFacts(spec.machines)];
  const plan = { ...emptyPlan, externalId, spec, size, facts };
  switch (operation) {
    case 'update':
      return { ...plan, ...(await planUpdate(site, sighting, intent.patch)) };
    case 'delete':
      return { ...plan, ...(await planDelete(sighting)) };
    default:
      return { ...plan, changes: [adoption] };
  }
}

function planMissing(name: string, isDelete: boolean): ProviderPlan {
  const gone = `The cluster ${name} is gone, or another has taken its name.`;
  return isDelete
    ? {
        ...emptyPlan,
        changes: [
          {
            path: '',
            description: `${gone} Slipway forgets it.`,
            disruption: 'none',
          },
        ],
      }
    : { ...emptyPlan, findings: [error('cluster-missing', 'name', gone)] };
}

async function planDelete(sighting: Sighting): Promise<Part> {
  const { name, spec, folder, ownsKeys } = sighting;
  const edited =
    ownsKeys &&
    !(folder instanceof InputError) &&
    (await orFault(() => removeParams(folder.init)));
  const description = compact([
    describeRemoval(spec.machines),
    ownsKeys &&
      `Removes the cloud provider's ten keys from ${initPathOf(name)}.`,
    'Load balancers and volumes that the cluster made stay in OpenStack.',
  ]).join(' ');
  return {
    findings:
      edited instanceof InputError
        ? [error('model-uneditable', '', edited.message)]
        : [],
    changes: [{ path: '', description, disruption: 'destructive' }],
  };
}

async function planUpdate(
  site: Site,
  sighting: Sighting,
  patch: JsonObject = {},
): Promise<Part> {
  const { name, spec: before, folder, push, managed } = sighting;
  const refuse = (code: string, message: string): Part => ({
    findings: [error(code, '', message)],
  });
  if (folder instanceof InputError) {
    return refuse('folder-unusable', folder.message);
  }
  if (!managed || !sighting.ownsKeys) {
    return sighting.isPending
      ? refuse(
          'review-open',
          `Merge ${push?.review} first. If it was rejected, delete the cluster.`,
        )
      : refuse(
          'cluster-unfinished',
          'The cloud provider never reached the model. Retry the request that made this cluster, or delete it.',
        );
  }
  const parsed = mirantisSpecSchema.safeParse(applyPatch(before, patch));
  if (!parsed.success) return { findings: findingsFromZod(parsed.error) };

  const spec = { ...parsed.data, _param: pinParams(parsed.data) };
  const differences = differencesBetween(before, spec);
  const settings = await readSettings(site);
  const stale = await staleKeys(folder, settings, managed.secrets);
  const applies = 'It takes effect with the next deployment.';
  const changes = differences.map((each): Change => ({
    ...each,
    description: `Changes ${each.path} from ${each.before ?? 'none'} to ${each.after ?? 'none'}. ${applies}`,
    disruption: 'rolling',
  }));
  changes.push(
    ...stale.map((key): Change => ({
      path: pathOf(key),
      description: `Writes the target's present value for ${key}. ${applies}`,
      disruption: 'rolling',
    })),
  );
  if (!folder.init.enablesProvider) {
    const renaming = renamingOf(spec);
    const description = `Turns the cloud provider on again. ${renaming.description}`;
    changes.push({ ...renaming, description });
  }
  return {
    // An empty patch would not reach the provider, and the credentials may be all that changes.
    pinned: { patch: differences.length > 0 ? patchFor(differences) : patch },
    spec,
    changes,
    files: plannedFiles(name, settings, spec),
    findings: [
      ...checkPatch(before, patch),
      ...differences
        .filter(({ address }) => address[0] !== '_param')
        .map(({ path }) =>
          error(
            'field-immutable',
            path,
            "Only the two ids in _param can change. The model and its pipeline decide a cluster's nodes.",
          ),
        ),
      ...(await checkIds(site, spec, before)),
      ...(await checkModel(folder, settings, spec._param)),
    ],
  };
}

import { ConflictError } from '@backstage/errors';
import { mirantisSteps } from '@slipway/plugin-cluster-common/internal';
import { mapValues } from 'lodash';
import type { Step, StepContext } from '../../provider';
import {
  makeMachines,
  removeAllMachines,
} from '../../shared/openstack/machines';
import { layoutOf } from '../layout';
import { adoptionKind, paramsEntry } from '../ledger';
import { readSettings } from '../settings';
import type { Site } from '../Site';
import { sightClusters } from '../status/sightings';
import { commitKeys, removeKeys } from './commit';
import {
  assertOwnName,
  assertWritable,
  ownsKeysIn,
  plannedSpec,
  usableFolder,
} from './guards';

type SiteStep = (site: Site, step: StepContext) => ReturnType<Step>;

export function stepsOf(site: Site): Record<string, Step> {
  const steps: Record<string, SiteStep> = {
    [mirantisSteps.verify.id]: verify,
    [mirantisSteps.machines.id]: prepareMachines,
    [mirantisSteps.commit.id]: commitKeys,
    [mirantisSteps.adopt.id]: adopt,
    [mirantisSteps.removeMachines.id]: ({ cloud }, step) =>
      removeAllMachines(cloud, step),
    [mirantisSteps.removeKeys.id]: removeKeys,
  };
  return mapValues(steps, (run): Step => async step => {
    assertWritable(site, step);
    return run(site, step);
  });
}

/** Whatever would stop the commit stops the request here, before a server is made or removed. */
async function verify(site: Site, step: StepContext): Promise<void> {
  const { operation } = step.plan.intent;
  await step.log(`Checking the project, and ${site.git.description}.`);
  await site.cloud.project();
  if (operation === 'adopt') return;
  const [missing] = await site.git.missingRights();
  if (missing) throw new ConflictError(`The target may not ${missing}.`);
  if (operation === 'delete') return;

  await assertOwnName(site, step);
  // Checking the rights has just fetched it.
  const head = await site.git.head({ maxAgeMs: 10_000 });
  await usableFolder(head, step, {
    settings: await readSettings(site),
    ownsKeys: await ownsKeysIn(site, step, head),
  });
}

async function prepareMachines(site: Site, step: StepContext): Promise<void> {
  const layout = layoutOf(step.plan.intent.name, plannedSpec(step));
  await step.log("Looking for the Salt Master's and the nodes' servers.");
  await makeMachines(site.cloud, step, layout, {
    keyName: site.config.keyPair,
  });
}

async function adopt(site: Site, step: StepContext): Promise<void> {
  const { intent, externalId } = step.plan;
  const [sighting] = await sightClusters(site, intent.name);
  if (!externalId || sighting?.externalId !== externalId) {
    throw new ConflictError(
      `The cluster ${intent.name} is gone, or another has taken its name.`,
    );
  }
  await step.log(`Recording ${intent.name} as managed.`);
  await step.record({ kind: adoptionKind, id: externalId });
  await step.record(paramsEntry(intent.name));
}

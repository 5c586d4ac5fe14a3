import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { disabledApis } from '../checks';
import {
  type InstallerSetup,
  prepareInstall,
  waitForBootstrap,
  waitForInstall,
} from '../installer';
import { noteProgress } from '../progress';
import { binaryOf, clusterKeyOf, pullSecretOf } from '../Site';
import { Job, type Order } from './Job';

const pinnedSchema = z.object({
  release: z.string(),
  installConfig: jsonObjectSchema,
});

function setupOf({ site: { config }, spec }: Order): InstallerSetup {
  return {
    binary: binaryOf(config, pinnedSchema.parse(spec).release),
    pullSecret: pullSecretOf(config),
    key: clusterKeyOf(config),
  };
}

export async function enableApis({ site, step }: Order): Promise<void> {
  const google = site.google.until(step.signal);
  const lacking = await disabledApis(site, google);
  if (lacking.length === 0) await step.log('Every API is enabled already.');
  for (const { project, apis } of lacking) {
    await step.log(`Enabling ${apis.join(', ')} in ${project}.`);
    await google.projects.enableApis(project, apis);
  }
}

export async function makeIgnition(order: Order): Promise<void> {
  const { site, step, spec } = order;
  const { release, installConfig } = pinnedSchema.parse(spec);
  // The installer's own errors do not tell an outage from a refused key.
  await site.google
    .until(step.signal)
    .projects.enabledApis(site.serviceProject);
  // It seeks a public zone in the service project alone. Slipway makes the public records either way.
  const isZoneInSight = site.publicZone?.project === site.serviceProject;
  const { infraId } = await prepareInstall(setupOf(order), step, {
    name: step.plan.intent.name,
    release,
    installConfig: isZoneInSight
      ? installConfig
      : { ...installConfig, publish: 'Internal' },
  });
  await step.log(`The infrastructure id is ${infraId}.`);
}

export async function provideNat(order: Order): Promise<void> {
  const job = await Job.open(order);
  await job.step.log('Looking for a NAT that covers the subnets.');
  await job.make('nat');
}

export async function startBootstrap(order: Order): Promise<void> {
  const job = await Job.open(order);
  if (!job.installation.isBootstrapped) await job.make('bootstrap');
}

export async function removeBootstrap(order: Order): Promise<void> {
  const job = await Job.open(order);
  await waitForBootstrap(setupOf(order), job.step);
  await job.resources.removeBootstrap();
}

export async function awaitOperators(order: Order): Promise<void> {
  const job = await Job.open(order);
  await job.machines();
  await waitForInstall(setupOf(order), job.step);
  await noteProgress(job.step, 'ready');
}

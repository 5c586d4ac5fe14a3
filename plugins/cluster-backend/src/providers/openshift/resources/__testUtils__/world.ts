import type { Plan } from '@slipway/plugin-cluster-common';
import { gcpWorld, startGcp, type GcpOptions } from '@slipway/sandbox';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GoogleCloud, googleConfigSchema } from '../../../../connectors/google';
import { retryPassingFaults } from '../../../../connectors/retry';
import type { StepContext } from '../../../provider';
import { stepContext } from '../../../shared/__testUtils__/drive';
import { ClusterResources } from '../ClusterResources';
import { stages, type Stage } from '../rows';
import { layoutFor } from './layouts';

export const supplies = {
  image: async () =>
    `projects/${gcpWorld.imageProject}/global/images/rhcos-9-6`,
  ignition: async (role: string) =>
    JSON.stringify({ ignition: { version: '3.2.0' }, role }),
};

/** As the core repeats a step. */
export function patiently<Result>(work: () => Promise<Result>) {
  const patience = { retries: 10, patienceMs: 30_000, longestMs: 5000 };
  return retryPassingFaults(work, { ...patience, firstMs: 5 });
}

/** The stand-in, with one account for each project. */
export async function startWorld(options: GcpOptions = {}) {
  const gcp = await startGcp({ operationMs: 0, ...options });
  const folder = mkdtempSync(join(tmpdir(), 'slipway-keys-'));
  const [keyFile, hostKeyFile] = (['service', 'host'] as const).map(name => {
    writeFileSync(join(folder, name), JSON.stringify(gcp.keys[name]));
    return join(folder, name);
  });
  const { serviceProject, hostProject } = gcpWorld;
  const google = GoogleCloud.connect(
    googleConfigSchema.parse({
      serviceProject,
      hostProject,
      keyFile,
      hostKeyFile,
      endpoints: gcp.url,
    }),
    { readOnly: false },
  );

  function cluster(name: string, changes?: Parameters<typeof layoutFor>[1]) {
    const step = stepContext({ intent: { operation: 'create', name } } as Plan);
    const resources = (more?: typeof changes, context: StepContext = step) =>
      new ClusterResources(
        google,
        context,
        layoutFor(name, { ...changes, ...more }),
      );
    const make = async (
      some: readonly Stage[] = stages,
      context?: StepContext,
    ) => {
      for (const stage of some) {
        await patiently(() => resources({}, context).make(stage, supplies));
      }
    };
    return { step, resources, make, tearDown: () => resources().tearDown() };
  }

  async function stop() {
    await gcp.stop();
    rmSync(folder, { recursive: true });
  }

  return { gcp, cluster, stop };
}

export type World = Awaited<ReturnType<typeof startWorld>>;

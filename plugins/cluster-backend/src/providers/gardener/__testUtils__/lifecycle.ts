import type { GardenOptions } from '@slipway/sandbox';
import { join } from 'node:path';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  KubernetesClient,
  loadKubeconfig,
} from '../../../connectors/kubernetes';
import { runSteps, stepContext } from '../../shared/__testUtils__/drive';
import { gardenerProvider } from '..';
import { toManifest } from '../manifest';
import { startTarget } from './sandbox';

type Operation = 'adopt' | 'delete' | 'operate';

/** A garden with the ready Shoot `web`, which a colleague made and goes on editing. */
export async function startWithShoot(options: GardenOptions) {
  const target = await startTarget({ ...options, operationMs: 20 });
  const { connection, garden, project } = target;
  const shoots = project.resources.Shoot;
  const file = join(target.config.kubeconfig, '../colleague');
  writeFileSync(file, garden.kubeconfig('colleague'));
  const colleague = new KubernetesClient(loadKubeconfig(file), {
    readOnly: false,
  });

  const live = (): Promise<any> => colleague.get(shoots, 'web');
  const annotate = (annotations: Record<string, string | null>) =>
    colleague.patch(shoots, 'web', { metadata: { annotations } });
  async function until(test: (shoot: any) => boolean) {
    for (;;) {
      const shoot = await live();
      if (test(shoot)) return shoot;
      await sleep(20);
    }
  }
  async function create() {
    const { namespace } = project;
    await colleague.create(
      shoots,
      toManifest(target.spec, { name: 'web', namespace }),
    );
    return until(shoot => shoot.status?.lastOperation?.state === 'Succeeded');
  }
  async function startDeleting() {
    await annotate({ 'confirmation.gardener.cloud/deletion': 'true' });
    await colleague.delete(shoots, (await live()).metadata);
  }
  async function remove() {
    await startDeleting();
    await until(shoot => !shoot);
  }
  const cluster = { name: 'web', externalId: (await create()).metadata.uid };

  /** With as much of the core's part of a plan as the steps read. */
  async function plan(operation: Operation, action?: string): Promise<any> {
    const intent = { operation, target: 'test', name: 'web', action };
    return { ...(await connection.plan({ intent, cluster })), intent };
  }
  async function run(approved: any, context = stepContext(approved)) {
    const operation: Operation = approved.intent.operation;
    const steps = gardenerProvider.declaration.operations[operation]!;
    const ids = steps.map(({ id }) => id);
    return { ...context, results: await runSteps(connection, ids, context) };
  }
  return {
    ...target,
    ...{ cluster, live, until, annotate, create, startDeleting, remove },
    ...{ plan, run },
  };
}

export function codesOf({ findings }: any): string[] {
  return findings.map(({ severity, code }: any) => `${severity} ${code}`);
}

import type { StepContext } from '../../provider';
import { listNodes } from '../../shared/workload';
import { apiOf, requireInstallation } from '../installer';
import { type MachineRef, nodeOf } from './machines';

/** Takes back a drain that was cancelled. A machine without a Node is passed over. */
export async function uncordonMachines(
  { log, signal, secrets }: Pick<StepContext, 'log' | 'signal' | 'secrets'>,
  machines: MachineRef[],
): Promise<void> {
  const api = apiOf(await requireInstallation(secrets), signal);
  const nodes = await listNodes(api);
  for (const { name } of machines.flatMap(it => nodeOf(it, nodes) ?? [])) {
    await log(`Uncordoning ${name}.`);
    await api.write({
      method: 'PATCH',
      path: `/api/v1/nodes/${encodeURIComponent(name)}`,
      body: { spec: { unschedulable: false } },
      expected: [404],
    });
  }
}

import type { FleetSize } from '../gardener/Fleet';
import { startGarden } from '../gardener/startGarden';
import type { Generation } from '../gardener/types';
import type { Demo } from './Demo';
import { gardenFaults, switchOf } from './faults';

const targets: Record<string, Generation> = {
  'sandbox-gardener': 'v1.107',
  'sandbox-gardener-next': 'v1.149',
};

export async function runGardens(demo: Demo, fleet?: FleetSize): Promise<void> {
  for (const [target, generation] of Object.entries(targets)) {
    const garden = await startGarden({
      generation,
      operationMs: demo.operationMs,
      dataDir: demo.pathOf(target),
      existingShoots: true,
      fleet: generation === 'v1.149' ? fleet : undefined,
    });
    await demo.write(`${target}.kubeconfig`, garden.kubeconfig());
    demo.switches[target] = switchOf(garden, gardenFaults);
  }
}

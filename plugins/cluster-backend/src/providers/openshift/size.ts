import type { Size } from '@slipway/plugin-cluster-common';
import type { OpenShiftPool } from '@slipway/plugin-cluster-common/internal';
import { sumBy } from 'lodash';
import type { GoogleCloud } from '../../connectors/google';
import type { Layout } from './resources';

type Shape = { cpus: number; memoryGiB: number };

/** Sizes clusters, asking Google about each machine type once. */
export class Sizes {
  readonly #shapes = new Map<string, Shape>();

  constructor(private readonly google: GoogleCloud) {}

  async of({ projectID, controlPlane, workers }: Layout): Promise<Size> {
    const exactly = (sum: number): Size['nodes'] => ({ min: sum, max: sum });
    const nodes = exactly(controlPlane.replicas + workers.replicas);
    const pools: (Shape & { count: number })[] = [];
    for (const pool of [controlPlane, workers]) {
      const shape = await this.#shapeOf(projectID, pool);
      if (!shape) return { nodes };
      pools.push({ ...shape, count: pool.replicas });
    }
    const total = (key: keyof Shape): Size['nodes'] =>
      exactly(sumBy(pools, pool => pool.count * pool[key]));
    return { nodes, cpus: total('cpus'), memoryGiB: total('memoryGiB') };
  }

  async #shapeOf(
    project: string,
    { machineType: name, zones: [zone] }: OpenShiftPool,
  ): Promise<Shape | undefined> {
    if (!this.#shapes.has(name)) {
      const { guestCpus, memoryMb } =
        (await this.google.compute.get({
          project,
          zone,
          collection: 'machineTypes',
          name,
        })) ?? {};
      if (!guestCpus || !memoryMb) return undefined;
      this.#shapes.set(name, { cpus: guestCpus, memoryGiB: memoryMb / 1024 });
    }
    return this.#shapes.get(name);
  }
}

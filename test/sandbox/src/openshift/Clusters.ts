import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { DataFolder } from '../kubernetes/DataFolder';
import { Store } from '../kubernetes/Store';
import { Table } from '../Table';
import { Cluster } from './Cluster';
import type { Blueprint, Cloud } from './types';

/** Every cluster for which Ignition files were made, until its masters are deleted. */
export class Clusters {
  readonly #gcp: Cloud;
  readonly #dataDir: string;
  readonly #blueprints: Table<Blueprint>;
  readonly #clusters = new Map<string, Cluster>();

  constructor(gcp: Cloud, dataDir: string) {
    this.#gcp = gcp;
    this.#dataDir = dataDir;
    this.#blueprints = new Table(dataDir, 'blueprints');
    this.#blueprints.all().forEach(blueprint => this.add(blueprint));
  }

  get(id: string): Cluster | undefined {
    return this.#clusters.get(id);
  }

  add(blueprint: Blueprint): void {
    const store = new Store(new DataFolder(this.#folderOf(blueprint.id)));
    this.#blueprints.put(blueprint);
    this.#clusters.set(blueprint.id, new Cluster(this.#gcp, blueprint, store));
  }

  async advance(degraded?: string): Promise<void> {
    for (const [id, cluster] of this.#clusters) {
      if (cluster.isGone) {
        this.#clusters.delete(id);
        this.#blueprints.remove(id);
        rmSync(this.#folderOf(id), { recursive: true });
        continue;
      }
      const { phase } = cluster.blueprint;
      await cluster.advance(degraded).catch(failure => {
        cluster.hindrance = String(failure);
      });
      if (cluster.blueprint.phase !== phase) {
        this.#blueprints.put(cluster.blueprint);
      }
    }
  }

  #folderOf(id: string): string {
    return join(this.#dataDir, `objects-${id}`);
  }
}

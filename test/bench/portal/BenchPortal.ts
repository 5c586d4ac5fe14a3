import { uniq } from 'lodash';
import { join } from 'node:path';
import { eventually, Hopeless } from '../../system/harness/eventually';
import { repository } from '../../system/harness/folders';
import type { PortalDatabase } from '../../system/harness/PortalDatabase';
import { type Portal, startPortal } from '../../system/harness/portal';
import { Team } from '../../system/harness/Team';
import type { Memory, Vitals } from './benchPlugin';

const patienceMs = 150_000;
const pollMs = 100;

/** Hands the copies of the inventory to the stand-in for the catalog. */
const withoutCatalog = {
  catalog: { providerOptions: { 'cluster-inventory': { disabled: true } } },
};

export interface Start {
  /** From the start of the process until all plugins were up. */
  bootMs: number;
  /** From then until every target was listed and every cluster counted. */
  inventoryMs: number;
}

/** The demo portal with the benchmarks' plugin, and with the timing and logging that users get. */
export class BenchPortal {
  static async start(
    targets: Parameters<typeof startPortal>[0],
  ): Promise<BenchPortal> {
    const portal = await startPortal(targets, withoutCatalog, {
      command: [
        '--expose-gc',
        '--no-deprecation',
        join(repository, 'test/bench/portal/backend.ts'),
      ],
      timing: {},
    });
    try {
      return new BenchPortal(portal, await Team.signIn(portal));
    } catch (error) {
      await portal.stop();
      throw error;
    }
  }

  private constructor(
    private readonly portal: Portal,
    /** Its sessions outlast restarts. */
    readonly team: Team,
  ) {}

  get database(): PortalDatabase {
    return this.portal.database;
  }

  vitals(): Promise<Vitals> {
    return this.team.developer.api('/bench/vitals');
  }

  /** Collects the garbage, which stops the backend for a moment. */
  memory(): Promise<Memory> {
    return this.team.developer.api('/bench/memory');
  }

  /** Warnings and errors may explain a figure. */
  describeLog(): string[] {
    const lines = this.portal.output().match(/^(warn|error) .*/gm) ?? [];
    return [
      `warnings and errors: ${lines.length}`,
      ...uniq(lines).slice(0, 10),
    ];
  }

  shutDown(): Promise<void> {
    return this.portal.replicas[0].stop();
  }

  /** While it is shut down. Users, templates and sign-in keys stay. */
  async emptyDatabase(): Promise<void> {
    await this.database.drop('cluster');
    await this.database.drop('bench');
  }

  /** From the next start. */
  useRealCatalog(): void {
    this.portal.writeConfig({});
  }

  /** Starts it again, and waits for an inventory of that many clusters. */
  async startUp(clusters: number): Promise<Start> {
    const spawnedAt = Date.now();
    let failure: Error | undefined;
    // The inventory may be complete before the portal calls itself ready.
    const ready = this.portal.replicas[0].start().catch(error => {
      failure = error;
    });
    const { startedAt } = await eventually(
      async () => {
        if (failure) {
          throw new Hopeless(failure.message);
        }
        const vitals = await this.vitals();
        if (!vitals.startedAt) {
          throw new Error('Some plugins are still starting.');
        }
        return vitals;
      },
      patienceMs,
      pollMs,
    );
    await this.whenListed(clusters, startedAt);
    const inventoryMs = Date.now() - startedAt;
    await ready;
    if (failure) {
      throw failure;
    }
    return { bootMs: startedAt - spawnedAt, inventoryMs };
  }

  /** Waits until the stand-in for the catalog has a copy of them all. */
  whenCopied(clusters: number): Promise<void> {
    return eventually(async () => {
      const { entities } = (await this.vitals()).copies;
      if (entities !== clusters) {
        throw new Error(`The copy has ${entities} of ${clusters}.`);
      }
    }, patienceMs);
  }

  stop(): Promise<void> {
    return this.portal.stop();
  }

  private async whenListed(clusters: number, since: number): Promise<void> {
    const { cluster } = this.team.developer;
    await eventually(
      async () => {
        const behind = (await cluster.listTargets()).find(
          ({ observed, lastSeenAt = '' }) =>
            !(observed && Date.parse(lastSeenAt) >= since),
        );
        if (behind) {
          throw new Error(`Not listed yet: ${JSON.stringify(behind)}`);
        }
      },
      patienceMs,
      pollMs,
    );
    const { totalItems } = await cluster.listClusters({ limit: 1 });
    if (totalItems !== clusters) {
      throw new Error(`The inventory has ${totalItems} of ${clusters}.`);
    }
  }
}

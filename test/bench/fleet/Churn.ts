import type { ClusterRef } from '@slipway/plugin-cluster-common';
import { range } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FleetGarden } from './FleetGarden';
import { refAt, statusChange } from './shoots';

const writers = 20;
/** A prime above any size, so that its multiples reach every Shoot, in a scattered order. */
const stride = 1_000_003;

export interface Change {
  number: number;
  cluster: ClusterRef;
  sentAt: number;
}

/** Changes one Shoot's status after another at a steady rate, or as near to it as the API server can. */
export class Churn {
  /** How long the API server took over each change. */
  readonly writeMs: number[] = [];
  /** The number of each cluster's last change, by its name. */
  readonly latest = new Map<string, number>();
  private sent = 0;

  constructor(
    private readonly garden: FleetGarden,
    private readonly perSecond: number,
  ) {}

  async run(forMs: number, onChange: (change: Change) => void): Promise<void> {
    const start = performance.now();
    const write = async (): Promise<void> => {
      for (;;) {
        const number = this.sent++;
        const dueIn = (number * 1000) / this.perSecond;
        const elapsed = performance.now() - start;
        if (Math.max(dueIn, elapsed) >= forMs) {
          return;
        }
        await sleep(Math.max(0, dueIn - elapsed));
        onChange(await this.send(number));
      }
    };
    await Promise.all(range(writers).map(write));
  }

  private async send(number: number): Promise<Change> {
    const cluster = refAt((number * stride) % this.garden.size);
    const sentAt = performance.now();
    await this.garden.patchStatus(cluster, statusChange(number));
    this.writeMs.push(performance.now() - sentAt);
    this.latest.set(cluster.name, number);
    return { number, cluster, sentAt };
  }
}

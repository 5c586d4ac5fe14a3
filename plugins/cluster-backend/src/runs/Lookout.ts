import { isEqual } from 'lodash';
import type { Jobs } from '../background/Jobs';
import type { Timing } from '../config/readSettings';
import type { RunStamp } from './stampStore';

/** A stamp misses what changes and changes back, so a few unchanged runs get a look each time too. */
const routine = { afterLeases: 4, atMost: 20 };

/** Attends to a waiting run only when its stamp has changed, so that a thousand of them cost one query. */
export class Lookout {
  private readonly looks = new Map<string, { stamp: RunStamp; at: number }>();

  constructor(
    private readonly name: string,
    private readonly attend: (id: string) => Promise<void>,
    private readonly deps: { jobs: Jobs; timing: Pick<Timing, 'leaseMs'> },
  ) {}

  /** Takes all the runs that wait now. */
  review(stamps: RunStamp[]): void {
    const ids = new Set(stamps.map(({ id }) => id));
    for (const id of this.looks.keys()) {
      if (!ids.has(id)) {
        this.looks.delete(id);
      }
    }

    const longAgo =
      performance.now() - routine.afterLeases * this.deps.timing.leaseMs;
    const changed = stamps.filter(
      stamp => !isEqual(stamp, this.looks.get(stamp.id)?.stamp),
    );
    const neglected = stamps
      .filter(({ id }) => (this.looks.get(id)?.at ?? Infinity) < longAgo)
      .slice(0, routine.atMost);
    for (const stamp of [...changed, ...neglected]) {
      this.deps.jobs.enqueue(this.name, `${this.name} ${stamp.id}`, () =>
        this.look(stamp),
      );
    }
  }

  private async look(stamp: RunStamp): Promise<void> {
    await this.attend(stamp.id);
    this.looks.set(stamp.id, { stamp, at: performance.now() });
  }
}

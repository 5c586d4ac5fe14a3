import { round } from './figures';
import { UsageError } from './options';

export interface Goal {
  what: string;
  value: number;
  unit?: string;
  limit: { atMost: number } | { atLeast: number };
}

/** Prints each figure as it comes, and remembers what went wrong. */
export class Scorecard {
  private readonly shortfalls: string[] = [];

  /** Says what the run is busy with. */
  note(text: string): void {
    console.log(`\n[${Math.round(process.uptime())} s] ${text}`);
  }

  /** A value that is NaN, for want of a reading, misses its goal. */
  report(title: string, readings: string[], goals: Goal[] = []): void {
    this.note(title);
    readings.forEach(reading => console.log(`  ${reading}`));
    for (const { what, value, unit = '', limit } of goals) {
      const [isMet, goal] =
        'atMost' in limit
          ? [value <= limit.atMost, `at most ${round(limit.atMost)}`]
          : [value >= limit.atLeast, `at least ${round(limit.atLeast)}`];
      const amount = Number.isNaN(value)
        ? 'not measured'
        : `${round(value)} ${unit}`.trim();
      const line = `${what}: ${amount} (goal: ${goal})`;
      console.log(`  ${isMet ? 'MET   ' : 'MISSED'} ${line}`);
      if (!isMet) {
        this.shortfalls.push(`MISSED ${title}, ${line}`);
      }
    }
  }

  /** Resolves to nothing if the measurement fails, so that the next one still runs. */
  async attempt<Result>(
    title: string,
    measure: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await measure();
    } catch (error) {
      if (error instanceof UsageError) {
        throw error;
      }
      this.note(`FAILED ${title}`);
      console.log(error);
      this.shortfalls.push(`FAILED ${title}`);
      return undefined;
    }
  }

  /** Returns whether everything was measured and met its goal. */
  conclude(): boolean {
    const isClean = this.shortfalls.length === 0;
    this.report(isClean ? 'No goal was missed.' : 'In all', this.shortfalls);
    return isClean;
  }
}

import { chunk } from 'lodash';

/** Names a row, without its documents. */
export interface Stamp {
  key: string;
  /** Changes whenever the row does. Null if nothing tells. */
  version: string | null;
}

interface Entry<Value> {
  version: Stamp['version'];
  value: Value;
  usedAt: number;
}

/** Few enough that working through them does not hold up other calls. */
const batchSize = 100;
const keptMs = 3600_000;

/** Keeps what was worked out from each row's documents, so that they are read once for each version of the row. */
export class DerivedCache<Value> {
  private readonly entries = new Map<string, Entry<Value>>();
  private tidiedAt = performance.now();

  /** `derive` is given the rows that have changed. It answers with the version that it read, and leaves out a row that has gone. */
  async read<Row extends Stamp>(
    rows: Row[],
    derive: (changed: Row[]) => Promise<(Stamp & { value: Value })[]>,
  ): Promise<Value[]> {
    const usedAt = performance.now();
    const values: Value[] = [];
    const changed: Row[] = [];
    for (const row of rows) {
      const entry = this.entries.get(row.key);
      if (row.version !== null && entry?.version === row.version) {
        entry.usedAt = usedAt;
        values.push(entry.value);
      } else {
        changed.push(row);
      }
    }
    for (const batch of chunk(changed, batchSize)) {
      for (const { key, version, value } of await derive(batch)) {
        this.entries.set(key, { version, value, usedAt });
        values.push(value);
      }
    }
    if (usedAt > this.tidiedAt + keptMs) {
      this.dropUnusedSince(this.tidiedAt);
      this.tidiedAt = usedAt;
    }
    return values;
  }

  private dropUnusedSince(time: number): void {
    this.entries.forEach(({ usedAt }, key) => {
      if (usedAt < time) {
        this.entries.delete(key);
      }
    });
  }
}

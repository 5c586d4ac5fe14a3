import type { ClusterOrder, ClusterRef } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { z } from 'zod';
import { decodeCursor } from '../database/cursor';

type Sort = NonNullable<ClusterOrder['sort']>;

export interface SortedRow extends ClusterRef {
  sort_key: string | number;
}

/** Worst first. The index `clusters_by_health` serves only this very expression. */
const healthRank =
  "(case health when 'unhealthy' then 0 when 'degraded' then 1 when 'unknown' then 2 else 3 end)";
const unknownRank = 2;

const word = z.string().regex(/^[\w.:/-]*$/);
const rank = z.int().min(0).max(3);

const keyColumns: Record<Sort, string> = {
  name: 'name',
  health: healthRank,
  version: 'version_order',
  owner: 'owner',
  target: 'target',
};

/** One order of the list. Descending is ascending backwards, ties too, so that one index serves both. */
export class Ordering {
  private readonly sort: Sort;
  private readonly direction: 'asc' | 'desc';
  private readonly key: Knex.Raw;
  private readonly ties: (keyof ClusterRef)[];

  constructor(
    db: Knex,
    { sort = 'name', order = 'asc' }: ClusterOrder,
    unobservedTargets: string[],
  ) {
    this.sort = sort;
    this.direction = order;
    this.key =
      sort === 'health' && unobservedTargets.length > 0
        ? db.raw(
            `(case when target in (${unobservedTargets.map(() => '?')}) then ${unknownRank} else ${healthRank} end)`,
            unobservedTargets,
          )
        : db.raw(keyColumns[sort]);
    this.ties = (['name', 'target'] as const).filter(tie => tie !== sort);
  }

  /** Orders the rows that follow the cursor, and selects their `sort_key`. */
  apply(rows: Knex.QueryBuilder, cursor?: string): Knex.QueryBuilder {
    const { sort, direction, key, ties } = this;
    if (cursor) {
      const [, ...position] = decodeCursor(
        cursor,
        z.tuple([
          z.literal(`${sort} ${direction}`),
          sort === 'health' ? rank : word,
          ...ties.map(() => word),
        ]),
      );
      rows.whereRaw(
        `(?, ${ties}) ${direction === 'asc' ? '>' : '<'} (${position.map(() => '?')})`,
        [key, ...position],
      );
    }
    return rows
      .select({ sort_key: key })
      .orderBy(
        ['sort_key', ...ties].map(column => ({ column, order: direction })),
      );
  }

  positionOf(row: SortedRow): unknown[] {
    return [
      `${this.sort} ${this.direction}`,
      row.sort_key,
      ...this.ties.map(tie => row[tie]),
    ];
  }
}

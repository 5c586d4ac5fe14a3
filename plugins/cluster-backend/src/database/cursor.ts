import { InputError } from '@backstage/errors';
import type { Page } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { z } from 'zod';

export function decodeCursor<Position>(
  cursor: string,
  schema: z.ZodType<Position>,
): Position {
  try {
    return schema.parse(
      JSON.parse(Buffer.from(cursor, 'base64url').toString()),
    );
  } catch {
    throw new InputError('The cursor is not one that this list gave out.');
  }
}

/**
 * Reads one page by its position in the order rather than by an offset, so
 * rows that come and go meanwhile do not shift it.
 */
export async function readPage<Row>(options: {
  matching: Knex.QueryBuilder;
  /** Selects and orders the rows that follow the cursor. */
  following: (query: Knex.QueryBuilder) => Knex.QueryBuilder;
  positionOf: (row: Row) => unknown;
  limit: number;
}): Promise<Page<Row>> {
  const { matching, following, positionOf, limit } = options;
  const [rows, [{ total }]]: [Row[], { total: number | string }[]] =
    await Promise.all([
      following(matching.clone()).limit(limit + 1),
      matching.clone().count({ total: '*' }),
    ]);
  const nextCursor =
    rows.length > limit
      ? Buffer.from(JSON.stringify(positionOf(rows[limit - 1]))).toString(
          'base64url',
        )
      : undefined;
  return {
    items: rows.slice(0, limit),
    totalItems: Number(total),
    pageInfo: { nextCursor },
  };
}

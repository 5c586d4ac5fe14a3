import type { Knex } from 'knex';

/** Keeps the rows where the SQL `lowerCased` holds the text, in which `%` and `_` are no wildcards. */
export function whereContains(
  rows: Knex.QueryBuilder,
  lowerCased: string,
  text: string,
): void {
  const escaped = text.trim().toLowerCase().replace(/[!%_]/g, '!$&');
  rows.whereRaw(`${lowerCased} like ? escape '!'`, [`%${escaped}%`]);
}

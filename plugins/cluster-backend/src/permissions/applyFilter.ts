import type { PermissionCriteria } from '@backstage/plugin-permission-common';
import {
  isAndCriteria,
  isNotCriteria,
  isOrCriteria,
} from '@backstage/plugin-permission-node';
import type { Knex } from 'knex';
import type { ClusterFilter } from './rules';

/** The columns that hold each field. A row matches if any of them does. */
export type FilterColumns = Record<ClusterFilter['field'], string[]>;

export function filtersIn(
  criteria: PermissionCriteria<ClusterFilter>,
): ClusterFilter[] {
  if (isAndCriteria(criteria)) {
    return criteria.allOf.flatMap(filtersIn);
  }
  if (isOrCriteria(criteria)) {
    return criteria.anyOf.flatMap(filtersIn);
  }
  return isNotCriteria(criteria) ? filtersIn(criteria.not) : [criteria];
}

export function applyFilter(
  rows: Knex.QueryBuilder,
  criteria: PermissionCriteria<ClusterFilter>,
  columns: FilterColumns,
): void {
  const group =
    (part: PermissionCriteria<ClusterFilter>): Knex.QueryCallback =>
    inner =>
      applyFilter(inner, part, columns);

  if (isAndCriteria(criteria)) {
    criteria.allOf.forEach(part => rows.where(group(part)));
  } else if (isOrCriteria(criteria)) {
    criteria.anyOf.forEach(part => rows.orWhere(group(part)));
  } else if (isNotCriteria(criteria)) {
    rows.whereNot(group(criteria.not));
  } else {
    // Without the test for null, `not` would drop the rows that have no value.
    columns[criteria.field].forEach(column =>
      rows.orWhere(inner =>
        inner.whereNotNull(column).whereIn(column, criteria.values),
      ),
    );
  }
}

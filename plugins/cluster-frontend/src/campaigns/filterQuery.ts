import type { ClusterFilter } from '@slipway/plugin-cluster-common';

/** The query string that `readFilter` reads, and any further parameters. */
export function filterQuery(
  filter: ClusterFilter,
  more: Record<string, string> = {},
): URLSearchParams {
  return new URLSearchParams(
    Object.entries({ ...filter, ...more }).flatMap(([key, value]) =>
      value === undefined ? [] : [[key, `${value}`]],
    ),
  );
}

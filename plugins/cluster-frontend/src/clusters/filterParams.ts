import {
  type ClusterFilter,
  type ClusterOrder,
  clusterFilterSchema,
  clusterOrderSchema,
} from '@slipway/plugin-cluster-common';
import type { z } from 'zod';

/** Key by key, so that one bad value does not cost the others. */
function read<Schema extends z.ZodObject<Record<string, z.ZodType>>>(
  schema: Schema,
  params: URLSearchParams,
): z.output<Schema> {
  const valid = Object.entries(schema.shape).flatMap(([key, field]) => {
    const text = params.get(key)?.trim();
    return text && field.safeParse(text).success ? [[key, text]] : [];
  });
  return schema.parse(Object.fromEntries(valid));
}

/** Leaves out what is empty or invalid. */
export function readFilter(params: URLSearchParams): ClusterFilter {
  return read(clusterFilterSchema, params);
}

export function readOrder(params: URLSearchParams): ClusterOrder {
  return read(clusterOrderSchema, params);
}

import {
  type AuditFilter,
  type ReportFilter,
  changeKindSchema,
  environmentSchema,
} from '@slipway/plugin-cluster-common';
import mapValues from 'lodash/mapValues';
import { z } from 'zod';
import { instantsOf } from './period';

const textSchema = z.string().optional();
const daySchema = z.iso.date().optional();

const filtersSchema = z.object({
  from: daySchema,
  to: daySchema,
  environment: environmentSchema.optional(),
  target: textSchema,
  kind: changeKindSchema.optional(),
  name: textSchema,
  actor: textSchema,
  event: textSchema,
  requestId: textSchema,
});

/** What the address holds. The report and the log share the first four. */
export type Filters = z.infer<typeof filtersSchema>;

/** With a problem, nothing is fetched: a wider answer could pass for the one asked for. */
export function readFilters(get: (key: string) => string | undefined): {
  filters: Filters;
  problem?: string;
} {
  const given = mapValues(filtersSchema.shape, (_, key) => get(key));
  const { data: filters, error } = filtersSchema.safeParse(given);
  if (error) {
    const key = String(error.issues[0].path[0]);
    const form = ['from', 'to'].includes(key)
      ? 'a day such as 2026-03-31'
      : 'one of the choices';
    return {
      filters: {},
      problem: `The address has ${key}=${get(key)}, which is not ${form}.`,
    };
  }
  const { from, to } = filters;
  return from && to && to < from
    ? { filters, problem: 'The last day is before the first day.' }
    : { filters };
}

export function reportFilterOf(filters: Filters): ReportFilter {
  const { environment, target, kind } = filters;
  return { ...instantsOf(filters), environment, target, kind };
}

export function logFilterOf(filters: Filters): AuditFilter {
  const { environment, target, name, actor, event, requestId } = filters;
  return {
    ...instantsOf(filters),
    environment,
    target,
    name: name?.trim(),
    actor: actor?.trim(),
    event,
    requestId: requestId?.trim(),
  };
}

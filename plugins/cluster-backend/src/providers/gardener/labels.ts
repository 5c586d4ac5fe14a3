import type { JsonObject } from '@backstage/types';
import { parseLeniently } from '../shared/parseLeniently';
import { shootSchema } from './shoot';

/** A label goes before an annotation of the same key. */
export function labelsOf({ metadata }: JsonObject): Map<string, string> {
  const { annotations, labels } =
    parseLeniently(shootSchema, { metadata }).value.metadata ?? {};
  return new Map(Object.entries({ ...annotations, ...labels }));
}

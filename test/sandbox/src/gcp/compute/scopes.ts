import { groupBy, mapValues } from 'lodash';
import { notFound } from '../errors';
import { type Call, page } from '../routes';
import type { Json } from '../types';
import { regions } from './catalog';
import { filterOf } from './filter';
import { pathOfLink, scopeOf } from './links';

export const project = '/compute/v1/projects/{project}';
export const scopePatterns = {
  global: '(?<scope>global)',
  regions: '(?<scope>regions/[^/]+)',
  zones: '(?<scope>zones/[^/]+)',
};
export const zoneNames = Object.values(regions).flat();

export function scopePath({ params: { project: id, scope } }: Call): string {
  const [kind, name] = scope.split('/');
  if (
    name &&
    !(kind === 'zones' ? zoneNames : Object.keys(regions)).includes(name)
  )
    throw notFound(`projects/${id}/${scope}`);
  return `projects/${id}/${scope}`;
}

export const listed = (call: Call, all: Json[]): Json =>
  page(call, 'items', all.filter(filterOf(call.query.get('filter'))));

export function aggregated(call: Call, collection: string, all: Json[]): Json {
  const { items = [], ...rest } = listed(call, all);
  const byScope = groupBy(items, ({ selfLink }) =>
    scopeOf(pathOfLink(selfLink)).split('/').slice(2).join('/'),
  );
  return {
    ...rest,
    items: mapValues(byScope, found => ({ [collection]: found })),
  };
}

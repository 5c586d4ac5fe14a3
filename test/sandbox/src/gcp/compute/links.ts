import { projectOf } from '../Cloud';
import type { Json } from '../types';

const root = 'https://www.googleapis.com/compute/v1/';

export const linkTo = (path: string): string => root + path;

/** A reference may be a full URL, or start at `projects/`, or leave out the project of the resource at `from`. */
export function pathOfLink(link: string, from: string = ''): string {
  const path = link.replace(
    /^https:\/\/(www|compute)\.googleapis\.com\/compute\/v1\/|^\//,
    '',
  );
  return path.startsWith('projects/')
    ? path
    : `projects/${projectOf(from)}/${path}`;
}

export const isCompute = (path: string): boolean =>
  /^projects\/[^/]+\/(global|regions|zones)\/[^:]+$/.test(path);

export const collectionOf = (path: string): string =>
  path.split('/').at(-2) ?? '';

/** `projects/P/global`, `projects/P/regions/R` or `projects/P/zones/Z`. */
export const scopeOf = (path: string): string =>
  path.split('/').slice(0, -2).join('/');

export const regionOf = (path: string): string | undefined =>
  /\/(?:regions|zones)\/([a-z]+-[a-z]+\d+)/.exec(path)?.[1];

/** Replaces each text at a dotted field, through any lists on the way. */
export function mapField(
  value: Json | undefined,
  field: string,
  change: (text: string) => string,
): void {
  const [key, ...rest] = field.split('.');
  const inner = value?.[key];
  if (!value || inner === undefined) return;
  if (rest.length > 0)
    [inner].flat().forEach(each => mapField(each, rest.join('.'), change));
  else
    value[key] = Array.isArray(inner)
      ? inner.map(each => change(each))
      : change(inner);
}

export function valuesAt(value: Json, field: string): string[] {
  return field
    .split('.')
    .reduce(
      (found: Json[string][], key) => found.flatMap(each => each[key] ?? []),
      [value],
    );
}

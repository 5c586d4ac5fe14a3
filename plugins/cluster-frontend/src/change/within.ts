import escapeRegExp from 'lodash/escapeRegExp';

/** Matches the paths, and what is inside them. */
export function within(...paths: string[]): RegExp {
  const starts = paths.map(escapeRegExp).join('|');
  return new RegExp(`^(${starts})($|[.[])`);
}

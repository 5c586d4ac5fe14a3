import { escapeRegExp } from 'lodash';
import { demand } from '../errors';
import type { Json } from '../types';
import { valuesAt } from './links';

/** Reads comparisons with `=`, `!=`, `:`, `eq` or `ne`, alone or each in brackets, all of which must hold. */
export function filterOf(filter: string | null): (item: Json) => boolean {
  const terms = filter
    ? filter.replace(/^\((.*)\)$/, '$1').split(/\)\s*(?:AND\s*)?\(|\s+AND\s+/)
    : [];
  const tests = terms.map(term => {
    const [, field, operator, value] =
      /^([\w.-]+)\s*(!=|=|:| eq | ne )\s*["']?([^"'\s]*)["']?$/.exec(term) ??
      [];
    demand(field, `The stand-in cannot read the filter '${filter}'.`);
    const source = operator.startsWith(' ')
      ? value
      : escapeRegExp(value).replace(/\\\*$/, '.*');
    const pattern = new RegExp(`^(?:${source})$`);
    return (item: Json): boolean =>
      valuesAt(item, field).some(each => pattern.test(each)) !==
      ['!=', ' ne '].includes(operator);
  });
  return item => tests.every(test => test(item));
}

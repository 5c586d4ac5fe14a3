import { get } from 'lodash';
import { StatusError } from './errors';
import type { ApiObject } from './objects';

export type Filter = (object: ApiObject) => boolean;

function parse(
  selector: string,
  valueOf: (object: ApiObject, key: string) => unknown,
): Filter[] {
  return selector
    .split(',')
    .filter(Boolean)
    .map(term => {
      const [, negated, key, operator, value] =
        /^(!?)([\w./-]+)(?:(==?|!=)([\w./-]*))?$/.exec(term.trim()) ?? [];
      if (!key)
        throw new StatusError(
          400,
          `the stand-in reads only =, != and existence selectors, not "${term}"`,
        );
      if (!operator)
        return object =>
          (valueOf(object, key) === undefined) === Boolean(negated);
      return object => (valueOf(object, key) === value) !== (operator === '!=');
    });
}

export function selecting(
  namespace: string | undefined,
  labelSelector: string,
  fieldSelector: string,
): Filter {
  const filters = [
    ...parse(labelSelector, (object, key) => object.metadata.labels?.[key]),
    ...parse(fieldSelector, get),
  ];
  return object =>
    (!namespace || object.metadata.namespace === namespace) &&
    filters.every(filter => filter(object));
}

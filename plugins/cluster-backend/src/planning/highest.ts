import { maxBy } from 'lodash';

/** The value that stands last in the order, or the order's first if there is none. */
export function highest<Value>(
  order: readonly Value[],
  values: (Value | undefined)[],
): Value {
  return maxBy([order[0], ...values], value => order.indexOf(value!))!;
}

import { withValues, withoutItem } from './paths';

it.each([
  {
    name: 'sets a field and makes its parents',
    spec: { z: '' },
    values: { 'a.b': 1 },
    result: { z: '', a: { b: 1 } },
  },
  {
    name: 'removes parents that held only the removed field',
    spec: { a: { b: { c: 1 } }, z: {} },
    values: { 'a.b.c': undefined },
    result: { z: {} },
  },
  {
    name: 'keeps a parent that holds more',
    spec: { a: { b: 1, c: null } },
    values: { 'a.b': undefined },
    result: { a: { c: null } },
  },
  {
    name: 'keeps an emptied entry of a list',
    spec: { a: [{ b: 1 }] },
    values: { 'a[0].b': undefined },
    result: { a: [{}] },
  },
  {
    name: 'leaves an empty parent alone if the field was not there',
    spec: { a: {} },
    values: { 'a.b': undefined },
    result: { a: {} },
  },
])('withValues $name', ({ spec, values, result }) => {
  const before = JSON.stringify(spec);
  expect(withValues(spec, values)).toStrictEqual(result);
  expect(JSON.stringify(spec)).toBe(before);
});

it('removes an entry of a list, and the list with its last one', () => {
  expect(withoutItem({ a: [1, 2, 3] }, 'a', 1)).toEqual({ a: [1, 3] });
  expect(withoutItem({ a: { b: [1] }, z: 1 }, 'a.b', 0)).toEqual({ z: 1 });
});

import { rebase } from './rebase';

it.each([
  {
    name: 'moves an untouched value',
    spec: { a: 1, b: 5 },
    before: { a: 1, b: 1 },
    after: { a: 2, b: 2 },
    result: { a: 2, b: 5 },
  },
  {
    name: 'adds and drops defaults',
    spec: { a: 1, own: 1 },
    before: { a: 1 },
    after: { b: 1 },
    result: { own: 1, b: 1 },
  },
  {
    name: 'does not bring back what was removed',
    spec: {},
    before: { a: 1 },
    after: { a: 2 },
    result: {},
  },
  {
    name: 'keeps a chosen list of names whole',
    spec: { z: ['a', 'b'] },
    before: { z: ['a'] },
    after: { z: ['c'] },
    result: { z: ['a', 'b'] },
  },
  {
    name: 'moves each pool that was copied from the default',
    spec: {
      pools: [
        { name: 'a', type: 'old' },
        { name: 'b', type: 'old' },
      ],
    },
    before: { pools: [{ name: 'a', type: 'old' }] },
    after: { pools: [{ name: 'a', type: 'new' }] },
    result: {
      pools: [
        { name: 'a', type: 'new' },
        { name: 'b', type: 'new' },
      ],
    },
  },
])('$name', ({ spec, before, after, result }) => {
  expect(rebase(spec, before, after)).toStrictEqual(result);
});

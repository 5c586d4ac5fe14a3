import { rebase } from './rebase';

const pools = (...texts: string[]) => ({
  pools: texts.map(text => {
    const [name, count, type] = text.split(' ');
    return { name, count, type };
  }),
});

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
  {
    name: 'moves each named entry by its own default, and an added one by the last',
    spec: pools('control 1 old', 'worker 5 old', 'extra 1 old'),
    before: pools('control 1 old', 'worker 2 old'),
    after: pools('control 3 new', 'worker 3 new'),
    result: pools('control 3 new', 'worker 5 new', 'extra 1 new'),
  },
  {
    name: 'moves a renamed entry, and leaves a removed one out',
    spec: pools('head 1 old'),
    before: pools('control 1 old', 'worker 2 old'),
    after: pools('control 3 new', 'worker 3 new'),
    result: pools('head 3 new'),
  },
  {
    name: 'adds an entry that the defaults gain',
    spec: pools('worker 5 old'),
    before: pools('worker 2 old'),
    after: pools('edge 1 old', 'worker 2 old'),
    result: pools('worker 5 old', 'edge 1 old'),
  },
  {
    name: 'drops an entry that the defaults lose, unless it was edited',
    spec: pools('worker 2 old', 'edge 1 old', 'gpu 4 old'),
    before: pools('worker 2 old', 'edge 1 old', 'gpu 1 old'),
    after: pools('worker 2 old'),
    result: pools('worker 2 old', 'gpu 4 old'),
  },
])('$name', ({ spec, before, after, result }) => {
  expect(rebase(spec, before, after)).toStrictEqual(result);
});

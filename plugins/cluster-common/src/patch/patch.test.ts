import fc from 'fast-check';
import { applyPatch, checkPatch } from './applyPatch';
import {
  differencesBetween,
  patchFor,
  patchUndoing,
  valueAt,
} from './differences';

const spec = {
  region: 'one',
  pools: [
    { name: 'a', max: 1, zones: ['x', 'y'] },
    { name: 'b', max: 2 },
  ],
};
const [a, b] = spec.pools;

describe('applyPatch', () => {
  it.each([
    {
      name: 'removes a field that is null',
      patch: { region: null },
      result: { pools: [a, b] },
    },
    {
      name: 'merges items by name',
      patch: { pools: [{ name: 'b', max: 5 }] },
      result: { ...spec, pools: [a, { name: 'b', max: 5 }] },
    },
    {
      name: 'appends a new item',
      patch: { pools: [{ name: 'c', max: null }] },
      result: { ...spec, pools: [a, b, { name: 'c' }] },
    },
    {
      name: 'removes an item',
      patch: { pools: [{ name: 'a', $patch: 'delete' }] },
      result: { ...spec, pools: [b] },
    },
    {
      name: 'replaces a plain list',
      patch: { pools: [{ name: 'a', zones: ['y'] }] },
      result: { ...spec, pools: [{ ...a, zones: ['y'] }, b] },
    },
    { name: 'changes nothing when given the spec', patch: spec, result: spec },
  ])('$name', ({ patch, result }) => {
    expect(checkPatch(spec, patch)).toEqual([]);
    expect(applyPatch(spec, patch)).toEqual(result);
  });
});

describe('checkPatch', () => {
  it.each([
    {
      name: 'removing an unknown item',
      pools: [{ name: 'c', $patch: 'delete' }],
      path: 'pools[0].name',
    },
    { name: 'an item without a name', pools: [{ max: 3 }], path: 'pools' },
    {
      name: 'a name given twice',
      pools: [{ name: 'a' }, { name: 'a' }],
      path: 'pools',
    },
    {
      name: 'another directive',
      pools: [{ name: 'a', $patch: 'replace' }],
      path: 'pools[0]',
    },
  ])('refuses $name', ({ pools, path }) => {
    expect(checkPatch(spec, { pools })).toMatchObject([
      { severity: 'error', path },
    ]);
  });
});

describe('differences', () => {
  it('address an item by its name, wherever it stands', () => {
    expect(
      differencesBetween(spec, { ...spec, pools: [{ ...b, max: 3 }, a] }),
    ).toEqual([
      {
        address: ['pools', { name: 'b' }, 'max'],
        path: 'pools[0].max',
        before: 2,
        after: 3,
      },
    ]);
  });

  const { object } = fc.letrec<any>(tie => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, '', 'a', false),
      fc.array(fc.nat(2), { maxLength: 2 }),
      tie('object'),
      tie('items'),
    ),
    object: fc.dictionary(
      fc.constantFrom('a', 'b.c', 'constructor'),
      tie('value'),
      { maxKeys: 2, noNullPrototype: true },
    ),
    items: fc
      .uniqueArray(fc.tuple(fc.constantFrom('x', 'y', 'z'), tie('object')), {
        maxLength: 2,
        selector: ([name]) => name,
      })
      .map(items => items.map(([name, fields]: any) => ({ ...fields, name }))),
  }));

  it('give a patch that leads from one spec to the other, and one that leads back', () => {
    fc.assert(
      fc.property(object, object, (before: any, after: any) => {
        const differences = differencesBetween(before, after);
        const patch = patchFor(differences);
        expect(differencesBetween(applyPatch(before, patch), after)).toEqual(
          [],
        );
        expect(
          differencesBetween(
            applyPatch(after, patchUndoing(differences)),
            before,
          ),
        ).toEqual([]);
        expect(
          differences.map(({ address }) => valueAt(before, address)),
        ).toEqual(differences.map(difference => difference.before));
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

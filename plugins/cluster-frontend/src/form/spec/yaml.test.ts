import fc from 'fast-check';
import { readSpec, writeSpec } from './yaml';

it('reads back whatever it writes', () => {
  const text = fc.oneof(
    fc.string(),
    fc.constantFrom(
      '1.30',
      '010000+0200',
      'true',
      '0x10',
      'a: b',
      '*a',
      'a\nb\n',
    ),
  );
  const leaf = fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null));
  const spec = fc.dictionary(text, fc.oneof(leaf, fc.array(leaf)), {
    minKeys: 1,
  });
  fc.assert(
    fc.property(spec, value => {
      expect(readSpec(writeSpec(value))).toEqual({ spec: value });
    }),
    { seed: 7 },
  );
});

it('reads a BOM, CRLF and comments like clean text', () => {
  expect(
    readSpec('\uFEFF# Ours\r\nspec:\r\n\r\n  region: a # here\r\n'),
  ).toEqual({ spec: { spec: { region: 'a' } } });
});

it.each([
  {
    name: 'a version that would lose its zero',
    text: 'a: 1\nversion: 1.30',
    problem: /^Line 2: 1.30 would be read as the number 1.3\./,
  },
  {
    name: 'a number that JSON lacks',
    text: 'a: .inf',
    problem: /^Line 1: .inf/,
  },
  { name: 'a repeated key', text: 'a: 1\na: 2', problem: /^Line 2: .*unique/ },
  { name: 'an alias', text: 'a: &a [1]\nb: *a', problem: /^Line 2: .*aliases/ },
  { name: 'a tag', text: 'a: !!binary aGk=', problem: /^Line 1: .*tag/ },
  {
    name: 'a second document',
    text: 'a: 1\n---\nb: 2',
    problem: /^Line 2: .*one document/,
  },
  { name: 'a list', text: '- a', problem: /Expected fields/ },
  { name: 'nothing', text: '', problem: /Expected fields/ },
  {
    name: 'more than the limit in bytes',
    text: `a: ${'é'.repeat(600_000)}`,
    problem: /limit of 1 MB/,
  },
])('refuses $name', ({ text, problem }) => {
  expect(readSpec(text)).toEqual({ problem: expect.stringMatching(problem) });
});

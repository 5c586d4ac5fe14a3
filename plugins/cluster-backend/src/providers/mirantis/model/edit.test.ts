import fc from 'fast-check';
import { parse } from 'yaml';
import { ClassFile } from './ClassFile';
import { removeParams, setParams } from './edit';
import { allKeys, keys } from './keys';
import { escapeReferences, interpolate, whyUncarriable } from './values';

const { user, password } = keys;
const fileOf = (text: string) => new ClassFile('init.yml', text);
const head = 'parameters:\n  _param:\n';
const block = '-----BEGIN PGP MESSAGE-----\n\nabc\n-----END PGP MESSAGE-----\n';

describe('setParams', () => {
  it.each([
    [
      'adds above a comment',
      `${head}    # why\n    a: 1\n`,
      `${head}    ${user}: 'no'\n    # why\n    a: 1\n`,
    ],
    [
      'follows the indentation',
      'parameters:\n   _param: # ours\n         a: 1',
      `parameters:\n   _param: # ours\n         ${user}: 'no'\n         a: 1`,
    ],
    [
      'keeps CRLF and a BOM',
      '\ufeffparameters:\r\n  _param:\r\n',
      `\ufeffparameters:\r\n  _param:\r\n    ${user}: 'no'\r\n`,
    ],
    [
      'keeps the comment after a value',
      `${head}    ${user}:   old  # who\n`,
      `${head}    ${user}: 'no'  # who\n`,
    ],
    [
      'quotes what YAML 1.1 takes for a boolean',
      `${head}    ${user}: no\n`,
      `${head}    ${user}: 'no'\n`,
    ],
    [
      'leaves an equal value as it is written',
      `${head}    ${user}:  "no"\n`,
      `${head}    ${user}:  "no"\n`,
    ],
    [
      'fills an empty value',
      `${head}    ${user}: # who\n    a: 1\n`,
      `${head}    ${user}: 'no' # who\n    a: 1\n`,
    ],
    [
      'replaces a block',
      `${head}    ${user}: |\n      old\n\n    a: 1\n`,
      `${head}    ${user}: 'no'\n\n    a: 1\n`,
    ],
    [
      'keeps prefixes, and sets duplicates',
      `${head}    ~${user}: a\n    =${user}: b\n`,
      `${head}    ~${user}: 'no'\n    =${user}: 'no'\n`,
    ],
    [
      'edits the last of two _param',
      `${head}    a: 1\n  _param:\n    b: 2\n`,
      `${head}    a: 1\n  _param:\n    ${user}: 'no'\n    b: 2\n`,
    ],
    [
      'adds _param',
      'parameters:\n  linux: {}\n',
      `${head}    ${user}: 'no'\n  linux: {}\n`,
    ],
    [
      'replaces a null _param',
      'parameters:\n  _param: ~\n',
      `${head}    ${user}: 'no'\n`,
    ],
    [
      'adds parameters',
      'classes:\n- a',
      `classes:\n- a\n${head}    ${user}: 'no'`,
    ],
    ['fills an empty file', '', `${head}    ${user}: 'no'\n`],
    [
      'adds to a flow map',
      'parameters:\n  _param: {a: 1}\n',
      `parameters:\n  _param: {${user}: 'no', a: 1}\n`,
    ],
    [
      'adds _param to a flow map',
      'parameters: {}\n',
      `parameters: {_param: {${user}: 'no'}}\n`,
    ],
  ])('%s', (_, before, after) => {
    expect(setParams(fileOf(before), { [user]: 'no' })).toBe(after);
  });

  it('writes an encrypted password as a block', () => {
    expect(
      setParams(fileOf(`${head}    ${password}: old # GPG\n`), {
        [password]: 'a\n\nb\n',
      }),
    ).toBe(`${head}    ${password}: | # GPG\n      a\n\n      b\n`);
  });

  it('writes it on one line where a block would swallow a comment', () => {
    const comment = '        # deep\n';
    expect(
      setParams(fileOf(`${head}    ${password}: old\n${comment}`), {
        [password]: 'a\n',
      }),
    ).toBe(`${head}    ${password}: "a\\n"\n${comment}`);
  });

  it.each([
    [
      'an alias for _param',
      'a: &a {b: 1}\nparameters:\n  _param: *a\n',
      /cannot edit/,
    ],
    [
      'an anchor that others use',
      `${head}    ${user}: &u a\n    b: *u\n`,
      /cannot edit/,
    ],
    ['a list', 'parameters:\n- a\n', /cannot edit/],
    [
      'broken YAML, without quoting it',
      `${head}    a: "hunter2\n`,
      /^init.yml is not one valid YAML document. See its line \d.$/,
    ],
    ['two documents', 'a: 1\n---\nb: 2\n', /not one valid YAML document/],
  ])('refuses %s', (_, text, cause) => {
    expect(() => setParams(fileOf(text), { [user]: 'x' })).toThrow(cause);
  });
});

describe('removeParams', () => {
  it.each([
    [
      'takes duplicates and prefixed keys',
      `${head}    ${user}: a\n    b: 1 # stays\n    ~${user}: c`,
      `${head}    b: 1 # stays`,
    ],
    [
      'leaves a map, never null',
      `${head}    ${user}: a\n`,
      'parameters:\n  _param: {}\n',
    ],
    ['leaves a file without them alone', 'classes: []', 'classes: []'],
  ])('%s', (_, before, after) => {
    expect(removeParams(fileOf(before))).toBe(after);
  });
});

it('sets any values so that YAML 1.1 reads them back, and takes them out to the same bytes', () => {
  const text = fc.oneof(
    fc.constantFrom(
      'no',
      '0123',
      '12:30',
      '~',
      '=',
      '<<',
      "it's",
      'a${b}',
      '$[x',
      block,
    ),
    fc.string({ unit: 'grapheme' }).filter(each => !whyUncarriable(each)),
  );
  const line = fc.constantFrom(
    '',
    '# note',
    '    # note',
    '         # deep',
    '    b: [1, 2]  # c',
    '    c: |\n      # text\n      more',
    "    d: 'x'",
  );
  const file = fc
    .record({
      start: fc.constantFrom('', '\n', '\ufeff', '---\n', 'classes:\n- a\n'),
      lines: fc.uniqueArray(line),
      isFlow: fc.boolean(),
      end: fc.constantFrom('', '\n', '\n  linux:\n    rc: |\n      # x'),
      eol: fc.constantFrom('\n', '\r\n'),
    })
    .map(({ start, lines, isFlow, end, eol }) => {
      const body = isFlow
        ? 'parameters:\n  _param: { a: 1 }'
        : [`${head}    a: 1`, ...lines].join('\n');
      return (start + body + end).replaceAll('\n', eol);
    });
  const values = fc
    .tuple(...allKeys.map(() => text))
    .map(texts =>
      Object.fromEntries(
        allKeys.map((key, at) => [key, escapeReferences(texts[at])]),
      ),
    );
  fc.assert(
    fc.property(file, values, values, (before, first, second) => {
      const after = setParams(fileOf(setParams(fileOf(before), first)), second);
      expect(parse(after, { version: '1.1' }).parameters._param).toMatchObject(
        second,
      );
      expect(setParams(fileOf(after), second)).toBe(after);
      expect(removeParams(fileOf(after))).toBe(before);
    }),
    { seed: 5, numRuns: 100 },
  );
});

it.each([
  ['a\\${b}', 'a${b}'],
  ['${_param:x}.${_param:y}', '1.1'],
  ['${_param:unknown}', undefined],
  ['${_param:loop}', undefined],
  ['${linux:system}', undefined],
])('interpolates %s to %s', (text, expected) => {
  const params: Record<string, string> = {
    x: '1',
    y: '${_param:x}',
    loop: '${_param:loop}${_param:loop}',
  };
  expect(interpolate(text, key => params[key])).toBe(expected);
});

it.each([
  ['True', true],
  ["'False'", true],
  ['False', false],
  ['off', false],
  ['', false],
])('takes the switch %s for %s, as Salt does', (text, expected) => {
  expect(fileOf(`${head}    ${keys.enabled}: ${text}\n`).enablesProvider).toBe(
    expected,
  );
});

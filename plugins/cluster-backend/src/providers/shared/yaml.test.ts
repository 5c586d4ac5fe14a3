import fc from 'fast-check';
import { parse } from 'yaml';
import { toJson } from './sourceTree';
import { readYamlDocuments, writeYaml } from './yaml';

const read = async (text: string) =>
  (await readYamlDocuments(text)).map(toJson);

describe('readYamlDocuments', () => {
  it.each([
    {
      name: 'the booleans of YAML 1.1',
      text: '[yes, No, ON, off, y, "no"]',
      value: [true, false, true, false, true, 'no'],
    },
    {
      name: 'numbers as kubectl does',
      text: '[0x1f, 0o17, 017, 1_000, 1e3, -.5]',
      value: [31, 15, 15, 1000, 1000, -0.5],
    },
    {
      name: 'times and dates as text',
      text: '[12:30, 2024-03-18, 010000+0200]',
      value: ['12:30', '2024-03-18', '010000+0200'],
    },
    {
      name: 'keys as written',
      text: '{on: 1, 1.30: 2, null: 3}',
      value: { on: 1, '1.30': 2, null: 3 },
    },
    { name: 'standard tags', text: '[!!str 1, !!int "2"]', value: ['1', 2] },
    {
      name: 'a merge under written keys',
      text: '[&a {p: 1, q: 1}, {<<: *a, q: 2}]',
      value: [
        { p: 1, q: 1 },
        { p: 1, q: 2 },
      ],
    },
    {
      name: 'the first of several merges',
      text: '<<: [{p: 1}, {p: 2, q: 2}]',
      value: { p: 1, q: 2 },
    },
    {
      name: 'a quoted << as a key',
      text: '{"<<": {p: 1}}',
      value: { '<<': { p: 1 } },
    },
    {
      name: 'JSON indented with tabs',
      text: '{\n\t"a":\t["\\/"]\n}',
      value: { a: ['/'] },
    },
    {
      name: 'nesting up to the limit',
      text: `${'['.repeat(50)}1${']'.repeat(50)}`,
      value: JSON.parse(`${'['.repeat(50)}1${']'.repeat(50)}`),
    },
  ])('reads $name', async ({ text, value }) => {
    expect(await read(text)).toEqual([value]);
  });

  it('leaves out empty documents', async () => {
    expect(await read('---\n# note\n---\na: 1\n...\n---\nb: 2\n---\n')).toEqual(
      [{ a: 1 }, { b: 2 }],
    );
  });

  const levels = Array.from(
    { length: 20 },
    (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}, *a${i}]`,
  );
  const chain = Array.from(
    { length: 60 },
    (_, i) => `a${i + 1}: &a${i + 1} [*a${i}]`,
  );

  it.each([
    {
      name: 'a duplicate key',
      text: 'a: 1\nb: 2\na: 3',
      cause: /^Line 3: .*already set on line 1/,
    },
    {
      name: 'a duplicate key in JSON',
      text: '{"a": 1,\n"a": 2}',
      cause: /^Line 2: .*already set/,
    },
    {
      name: 'a merge that readers disagree on',
      text: 'p: 1\n<<: {p: 2}',
      cause: /^Line 2: .*Move the merge/,
    },
    { name: 'a tab', text: 'a:\n\tb: 1', cause: /^Line 2: .*tab/ },
    {
      name: 'non-breaking spaces',
      text: 'a:\n\u00a0\u00a0b: 1',
      cause: /^Line 2: .*non-breaking/,
    },
    {
      name: 'a non-breaking space after a key',
      text: 'a:\n  b:\u00a01',
      cause: /^Line 2: .*non-breaking/,
    },
    {
      name: 'a comment in JSON',
      text: '{\n// note\n"a": 1}',
      cause: /^Line 2: JSON has no comments/,
    },
    {
      name: 'an open quote',
      text: 'a: "b',
      cause: /^Line 1: .*closing "quote/,
    },
    {
      name: 'a template',
      text: 'a: 1\nb: {{ .Values.b }}',
      cause: /^Line 2: .*template/,
    },
    {
      name: 'a placeholder in brackets',
      text: 'a: [${ZONE}]',
      cause: /^Line 1: .*placeholder/,
    },
    {
      name: 'Markdown',
      text: '```yaml\na: 1\n```',
      cause: /^Line 1: .*Markdown/,
    },
    { name: 'a foreign tag', text: 'a: !vault b', cause: /^Line 1: .*tag/ },
    {
      name: 'an alias to itself',
      text: 'a: &a [*a]',
      cause: /^Line 1: .*anchor/,
    },
    {
      name: 'an alias to another document',
      text: 'a: &a 1\n---\nb: *a',
      cause: /^Line 3: .*anchor/,
    },
    {
      name: 'an alias bomb',
      text: ['a0: &a0 x', ...levels].join('\n'),
      cause: /Aliases expand/,
    },
    {
      name: 'deep JSON',
      text: '{"a":'.repeat(100_000),
      cause: /^Line 1: .*50 levels/,
    },
    {
      name: 'deep block lists',
      text: '- '.repeat(100_000),
      cause: /^Line 1: .*50 levels/,
    },
    {
      name: 'depth built from aliases',
      text: ['a0: &a0 x', ...chain].join('\n'),
      cause: /50 levels/,
    },
  ])('refuses $name', async ({ text, cause }) => {
    await expect(read(text)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(cause),
    });
  });

  it.each([
    'a: |hunter2\n b',
    '"a" hunter2: [',
    '[]\nhunter2',
    'a: *hunter2',
    'a: !hunter2 b',
  ])('does not quote the value in %j', async text => {
    await expect(read(text)).rejects.toThrow(/^Line (?!.*hunter2)/);
  });

  it('reads any text or refuses it with a line', async () => {
    const unit = fc.constantFrom(
      ...'[]{},:-?#|>"\'\n\t ',
      ': ',
      '- ',
      'a',
      '&a ',
      '*a',
      '<<',
      '---',
      '!!str ',
    );
    await fc.assert(
      fc.asyncProperty(fc.string({ unit, maxLength: 14 }), async text => {
        const outcome = await read(text).then(() => 'read', String);
        expect(outcome).toMatch(/^(read$|InputError: Line \d+: )/);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });
});

describe('writeYaml', () => {
  it.each([
    '1.30',
    'no',
    'y',
    '0755',
    '0o17',
    '0X1F',
    '1_000',
    '1e3',
    '12:30',
    '2024-03-18',
    '=',
    '<<',
    '~',
    '',
  ])('quotes the text %j', text => {
    expect(writeYaml({ [text]: text })).toBe(`"${text}": "${text}"\n`);
  });

  it('leaves ordinary text bare and repeats what is shared', () => {
    const zones = ['nova'];
    expect(
      writeYaml({ type: 'SCS-2V:4:100', size: '50Gi', a: zones, b: zones }),
    ).toBe('type: SCS-2V:4:100\nsize: 50Gi\na:\n  - nova\nb:\n  - nova\n');
  });

  it('gives an exponent the point that YAML 1.1 needs', () => {
    expect(writeYaml([1e-7, 1e21])).toBe('- 1.0e-7\n- 1.0e+21\n');
  });

  it('escapes what only YAML 1.1 takes for a line break', () => {
    expect(writeYaml('a\u0085b\u2028')).toBe('"a\\u0085b\\u2028"\n');
  });

  it('writes what readers of both versions read back', async () => {
    const unit = fc.constantFrom(
      ...'0179._:+-eExob #\n\t"\'\\<=~\u0085é',
      'no',
      'null',
      '---',
    );
    const text = fc.oneof(
      fc.string({ unit, maxLength: 6 }),
      fc.string({ unit: 'binary' }),
    );
    const values = fc.oneof(
      fc.dictionary(text, text),
      fc.array(fc.jsonValue({ maxDepth: 3 })),
    );
    await fc.assert(
      fc.asyncProperty(values, async generated => {
        const json = JSON.stringify(generated);
        const written = writeYaml(JSON.parse(json));
        expect(JSON.stringify(parse(written, { version: '1.1' }))).toBe(json);
        expect(JSON.stringify(parse(written, { version: '1.2' }))).toBe(json);
        expect(JSON.stringify((await read(written))[0])).toBe(json);
        expect(JSON.stringify((await read(json))[0])).toBe(json);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

import { keys } from './model/keys';
import { readInitFile } from './read';

const head = 'parameters:\n  _param:\n';
const id = '01234567012345670123456701234567';
const line = `${keys.subnet}: ${id}`;

it.each([
  ['an id of digits as its text', `${head}    ${line}`, id, []],
  [
    'a BOM and CRLF',
    `\ufeff${head}    ${line}\n`.replaceAll('\n', '\r\n'),
    id,
    [],
  ],
  ['a prefixed key', `${head}    ~${line}`, id, []],
  ['flow style', `parameters: {_param: {${line}}}`, id, []],
  [
    'a snippet without parameters',
    `_param:\n  ${line}`,
    id,
    ['keys-misplaced'],
  ],
  ['a snippet without indentation', `_param:\n${line}`, id, ['keys-misplaced']],
  [
    'a reference within the file',
    `${head}    a: s\n    ${keys.subnet}: \${_param:a}`,
    's',
    ['rest-left-out'],
  ],
  [
    'a reference to another class',
    `${head}    ${keys.subnet}: \${_param:a}`,
    undefined,
    ['reference-unresolved'],
  ],
  [
    'a placeholder',
    `${head}    ${keys.subnet}: <subnet_id>`,
    undefined,
    ['placeholder'],
  ],
  [
    'an empty value',
    `${head}    ${keys.subnet}:`,
    undefined,
    ['value-missing'],
  ],
  [
    'a misspelt key',
    `${head}    kubernetes_openstack_provider_floating_network_id: a`,
    undefined,
    ['key-misspelt', 'provider-absent', 'rest-left-out'],
  ],
  [
    'another provider',
    `${head}    ${keys.type}: aws`,
    undefined,
    ['provider-other'],
  ],
])('reads %s', async (_, text, subnet, codes) => {
  const { items, findings } = (await readInitFile(text))!;
  expect(items[0].spec._param).toEqual({ [keys.subnet]: subnet });
  expect(findings.map(({ code }) => code)).toEqual(codes);
});

it('takes credentials out, and says so', async () => {
  const read = await readInitFile(
    `${head}    cluster_name: lab\n    ${keys.password}: hunter2\n    kubernetes_admin_token: hunter2\n`,
  );
  expect(read?.items).toEqual([{ name: 'lab', spec: { _param: {} } }]);
  expect(read?.findings[0].message).toContain(`Took out ${keys.password}.`);
  expect(JSON.stringify(read)).not.toContain('hunter2');
});

it.each([
  ['a tab', `${head}\t${line}`, /^Line 3: .*tab/],
  [
    'a key that is set twice',
    `${head}    ${line}\n    ${line}`,
    /^Line 4: .*already set/,
  ],
  ['a second document', `${head}---\na: 1`, /one document/],
])('refuses %s', async (_, text, cause) => {
  await expect(readInitFile(text)).rejects.toThrow(cause);
});

it.each([
  'kind: Shoot\nspec:\n  parameters: {}',
  'kind: StorageClass\nparameters: {}',
  'nodes: []',
  '',
])('leaves %j to other providers', async text => {
  expect(await readInitFile(text)).toBeUndefined();
});

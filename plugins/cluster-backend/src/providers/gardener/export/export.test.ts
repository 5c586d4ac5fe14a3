import fc from 'fast-check';
import { parse } from 'yaml';
import { writeShoot } from '.';
import { edited, openShoot, pool } from '../__testUtils__/shoots';
import { readShoots } from '../read';
import { shootType } from '../shoot';

const base = { ...shootType, ...openShoot };

function filesOf(spec: any, name = 'web') {
  const { formats } = writeShoot({ namespace: 'garden-demo' }, { name, spec });
  const [yaml, terraform] = ['yaml', 'terraform'].map(id =>
    Object.fromEntries(
      formats
        .find(format => format.id === id)!
        .files.map(({ path, content }) => [path, content]),
    ),
  );
  return { yaml: yaml['shoot.yaml'], terraform };
}

/** What the importer makes of the YAML, the resource and the whole module. */
function readBack(spec: object, name = 'web') {
  const { yaml, terraform } = filesOf(spec, name);
  const module = Object.values(terraform).join('\n');
  return Promise.all(
    [yaml, terraform['cluster.tf'], module].map(async text => {
      const { items, findings } = await readShoots(text);
      return [...items, ...findings.filter(each => each.severity !== 'info')];
    }),
  );
}

const thrice = (spec: object, name = 'web') => Array(3).fill([{ name, spec }]);

const withText = (text: string) =>
  edited(base, {
    'metadata.annotations': { note: text },
    'spec.kubernetes.kubeAPIServer.oidcConfig.usernameClaim': text,
    [`${pool}.sysctls`]: { key: text },
    'spec.extensions': [{ type: 'dns', providerConfig: { names: [text] } }],
  });

it('writes a whole Shoot that kubectl can apply', () => {
  expect(parse(filesOf(base).yaml)).toEqual({
    ...base,
    metadata: { name: 'web', namespace: 'garden-demo' },
  });
});

it.each([
  { name: 'web', label: 'web' },
  { name: 'web-1', label: 'web_1' },
  { name: '1st', label: '_1st' },
  { name: '2024', label: '_2024' },
])('imports the Shoot $name as $label', async ({ name, label }) => {
  const { terraform } = filesOf(base, name);
  expect(terraform['cluster.tf']).toContain(
    `resource "kubectl_manifest" "${label}" {`,
  );
  expect(terraform['import.tf']).toContain(
    `to = kubectl_manifest.${label}\n  id = "core.gardener.cloud/v1beta1//Shoot//${name}//garden-demo"`,
  );
  expect(await readBack(base, name)).toEqual(thrice(base, name));
});

it.each([
  '${var.secret}',
  '$${already}',
  '%{ if true }x%{ endif }',
  '"double" and \'single\' \\ quotes',
  'before\nYAML\nafter',
  'before\nYAML\nEND1_YAML\nafter',
  'REPLACE_ME',
  '<none>',
  '{{ .Values.x }}',
  'e\u0301 \ufffd \u{1f6a2}',
  '1.30',
  '',
])('keeps %j as text', async text => {
  const spec = withText(text);
  expect(await readBack(spec)).toEqual(thrice(spec));
});

it('reads back any text', async () => {
  const piece = fc.oneof(
    fc.constantFrom(
      ...['$', '%', '{', '}', '${', '%{', '~', '"', "'", '\\', '\n', '\r\n'],
      ...['YAML', ' ', '\t', '#', ': ', '<<', '<a>', '$HOME', '\u0301', 'x'],
    ),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 8 }), async pieces => {
      const spec = withText(pieces.join(''));
      expect(await readBack(spec)).toEqual(thrice(spec));
    }),
    { seed: 3, numRuns: 150 },
  );
});

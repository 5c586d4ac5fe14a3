import fc from 'fast-check';
import { writeYaml } from '../../shared/yaml';
import { readShoots } from '.';

const head = { apiVersion: 'core.gardener.cloud/v1beta1', kind: 'Shoot' };
const shoot = { ...head, metadata: { name: 'web' }, spec: { region: 'north' } };
const item = { name: 'web', spec: { ...head, spec: { region: 'north' } } };
const yaml = writeYaml(shoot);
const secret =
  'kind: Secret\nmetadata: {name: cloud}\nstringData: {password: hunter2}\n';

/** The spec's text starts on line 3. */
const withSpec = (spec: string) =>
  `kind: Shoot\nmetadata: {name: web}\nspec: ${spec}\n`;

describe('readShoots', () => {
  it.each([
    { name: 'YAML', text: yaml },
    {
      name: 'a byte order mark and CRLF',
      text: `\ufeff${yaml.replaceAll('\n', '\r\n')}`,
    },
    { name: 'an indented paste', text: yaml.replace(/^/gm, '    ') },
    { name: 'JSON', text: JSON.stringify(shoot) },
    { name: 'a JSON array', text: JSON.stringify([shoot]) },
    { name: 'a List', text: writeYaml({ kind: 'List', items: [shoot] }) },
    {
      name: 'a ShootList of items without a kind',
      text: writeYaml({
        kind: 'ShootList',
        items: [{ metadata: shoot.metadata, spec: shoot.spec }],
      }),
    },
  ])('reads $name', async ({ text }) => {
    expect(await readShoots(text)).toEqual({ items: [item], findings: [] });
  });

  it('names other documents without their content', async () => {
    const result = await readShoots(
      `${secret}---\n${yaml}---\n${yaml.replace('web', 'db')}`,
    );
    expect(result.items.map(({ name }) => name)).toEqual(['web', 'db']);
    expect(result.findings).toEqual([
      {
        severity: 'warning',
        code: 'document-skipped',
        path: '',
        message: 'Line 1: Left out the Secret "cloud", which is not a Shoot.',
      },
    ]);
  });

  it('lists each removal, and minds no placeholder in one', async () => {
    const { items, findings } = await readShoots(
      writeYaml({
        ...shoot,
        metadata: { name: 'web', namespace: 'garden-<project>' },
        spec: { ...shoot.spec, dns: null },
        status: { a: null },
      }),
    );
    expect(items).toEqual([item]);
    expect(findings.map(({ code, path }) => [code, path])).toEqual([
      ['field-removed', 'metadata.namespace'],
      ['field-removed', 'status'],
      ['field-removed', 'spec.dns'],
    ]);
  });

  it('asks for a missing name', async () => {
    expect(await readShoots(writeYaml(item.spec))).toMatchObject({
      items: [{ ...item, name: '' }],
      findings: [{ code: 'name-missing' }],
    });
  });

  it.each([
    {
      name: 'a version',
      text: '{kubernetes: {version: 1.30}}',
      spec: { kubernetes: { version: '1.30' } },
    },
    {
      name: 'a time',
      text: '{begin: 010000+0200}',
      spec: { begin: '010000+0200' },
    },
    {
      name: 'zones named by digits',
      text: '{zones: [1, 02]}',
      spec: { zones: ['1', '02'] },
    },
    {
      name: 'a region that reads as a boolean',
      text: '{region: no}',
      spec: { region: 'no' },
    },
    {
      name: 'labels',
      text: '{labels: {a: yes, b: 007, c: }}',
      spec: { labels: { a: 'yes', b: '007', c: '' } },
    },
    {
      name: 'a taint',
      text: '{taints: [{value: true}]}',
      spec: { taints: [{ value: 'true' }] },
    },
    {
      name: 'booleans and numbers',
      text: '{kubernetesVersion: yes, maxSurge: 1}',
      spec: { kubernetesVersion: true, maxSurge: 1 },
    },
    {
      name: "an extension's numbered zones",
      text: '{infrastructureConfig: {zones: [{name: 1}]}}',
      spec: { infrastructureConfig: { zones: [{ name: 1 }] } },
    },
  ])('gives the right type to $name', async ({ text, spec }) => {
    expect((await readShoots(withSpec(text))).items[0].spec.spec).toEqual(spec);
  });

  it.each([
    ['${REGION}', 'placeholder-unfilled'],
    ['"00 ${HOUR:-17} * * *"', 'placeholder-unfilled'],
    ['$REGION', 'placeholder-unfilled'],
    ['<your region>', 'placeholder-unfilled'],
    ['eu-<n>', 'placeholder-unfilled'],
    ['REPLACE_ME', 'placeholder-unfilled'],
    ['"{{ region }}"', 'placeholder-unfilled'],
    ['010', 'number-ambiguous'],
    ['12345678901234567890', 'number-ambiguous'],
    ['.nan', 'number-ambiguous'],
  ])('refuses the value %s', async (value, code) => {
    expect(await readShoots(withSpec(`\n  field: ${value}`))).toEqual({
      items: [],
      findings: [
        {
          severity: 'error',
          code,
          path: 'spec.field',
          message: expect.stringMatching(/^Line 4: /),
        },
      ],
    });
  });

  it.each([
    { annotations: { note: 'Run with ${HOME} set, see <b>docs</b>' } },
    { banner: '<b>Ours</b>' },
    { contact: 'Ops <ops@example.com>' },
    { script: 'set -e\necho ${HOME}\n' },
    { pattern: '^(?P<level>\\w+)$' },
    { name: 'replace-me-later' },
  ])('takes %j for text', async spec => {
    expect(
      (await readShoots(withSpec(JSON.stringify(spec)))).items[0].spec.spec,
    ).toEqual(spec);
  });

  it.each([
    { name: 'nothing', text: '# note\n', cause: /is empty/ },
    { name: 'prose', text: 'One cluster, please', cause: /plain text/ },
    {
      name: 'a kubeconfig',
      text: 'kind: Config\nclusters: []\nusers: [{token: hunter2}]',
      cause: /a kubeconfig/,
    },
    { name: 'a Secret', text: secret, cause: /the Secret "cloud"/ },
    {
      name: 'a CloudProfile',
      text: 'kind: CloudProfile',
      cause: /the CloudProfile/,
    },
    {
      name: 'a nested Shoot',
      text: 'kind: Cluster\nspec:\n  shoot: {kind: Shoot}',
      cause: /only nested inside it, on line 3/,
    },
    {
      name: 'a kind in lower case',
      text: yaml.replace('Shoot', 'shoot'),
      cause: /Write the kind as "Shoot"/,
    },
    { name: 'no kind', text: 'spec: {}', cause: /without a kind/ },
    {
      name: 'an old API',
      text: yaml.replace('v1beta1', 'v1alpha1'),
      cause: /apiVersion/,
    },
    {
      name: 'a spec that lost its indentation',
      text: withSpec('\nregion: north'),
      cause: /no spec/,
    },
  ])('gives the cause for $name', async ({ text, cause }) => {
    const result = await readShoots(text);
    expect(result).toMatchObject({
      items: [],
      findings: [{ severity: 'error', message: expect.stringMatching(cause) }],
    });
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  it('refuses UTF-16 that was read as UTF-8', async () => {
    await expect(
      readShoots(Buffer.from(yaml, 'utf16le').toString()),
    ).rejects.toThrow(/^Line 1: .*UTF-8/);
  });

  it('reads the same labels from every format', async () => {
    const unit = fc.constantFrom(...'01.:-#%{}"\\ \né', '${', 'no', 'EOT');
    const labels = fc.dictionary(
      fc.stringMatching(/^[a-z]{1,5}$/),
      fc.string({ unit }).filter(text => !/\{\{|\$\{[a-z]/i.test(text)),
      { noNullPrototype: true },
    );
    const escape = (text: string) => text.replace(/([$%])\{/g, '$1$1{');
    const resource = (body: string) =>
      `resource "kubectl_manifest" "a" {\nyaml_body = ${body}\n}`;
    await fc.assert(
      fc.asyncProperty(labels, async generated => {
        const value = { ...shoot, spec: { labels: generated } };
        for (const text of [
          writeYaml(value),
          JSON.stringify(value),
          resource(`<<END\n${escape(writeYaml(value))}END`),
          resource(escape(JSON.stringify(writeYaml(value)))),
          resource(`yamlencode(${escape(JSON.stringify(value))})`),
        ]) {
          expect((await readShoots(text)).items[0].spec.spec).toEqual(
            value.spec,
          );
        }
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

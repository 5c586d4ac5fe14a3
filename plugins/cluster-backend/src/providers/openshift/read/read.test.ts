import fc from 'fast-check';
import { parse } from 'yaml';
import { readInstallConfig } from '.';
import { writeCluster } from '../export';
import { checkSpec } from '../rules';

const file = `apiVersion: v1
baseDomain: example.org
metadata:
  name: shop
compute:
- name: worker
  replicas: 4
  platform: {}
platform:
  gcp:
    projectID: service
    region: europe-west1
`;
const config = {
  apiVersion: 'v1',
  baseDomain: 'example.org',
  compute: [{ name: 'worker', replicas: 4 }],
  platform: { gcp: { projectID: 'service', region: 'europe-west1' } },
};
const secret = '{"auths":{"r.example.org":{"auth":"hunter2"}}}';

async function read(text: string) {
  const { items, findings } = (await readInstallConfig(text))!;
  expect(JSON.stringify({ items, findings })).not.toContain('hunter2');
  return {
    name: items[0]?.name,
    config: items[0]?.spec.installConfig,
    codes: findings.map(({ code }) => code),
    findings,
  };
}

// prettier-ignore
it.each([
  ['as it is, with no pull secret', file],
  ['with a BOM and CRLF', `\ufeff${file.replaceAll('\n', '\r\n')}`],
  ['with keys in capitals', file.replace(/\w+:/g, key => key.toUpperCase())],
  ['with keys in snake case', file.replace('baseDomain', 'base_domain').replace('projectID', 'project_id')],
  ['with a number in quotes', file.replace(': 4', ': "4"')],
  ['indented as a whole', file.replace(/^/gm, '   ')],
  ['as JSON without indentation', JSON.stringify(parse(file), null, 1).replace(/^ +/gm, '')],
  ['with a kind and an empty pull secret', `${file}kind: InstallConfig\npullSecret: # ask\n`],
])('reads a file %s', async (_, text) => {
  expect(await read(text)).toEqual({ name: 'shop', config, codes: [], findings: [] });
});

it.each([
  ['in quotes', `pullSecret: '${secret}'`],
  ['without quotes', `pullSecret: ${secret}`],
  ['as a placeholder', 'pull_secret: ${hunter2}'],
  ['indented too far', `    pullSecret: '${secret}'`],
  ['under a mistyped key', `pulSecret: '${secret}'`],
  ['that is a private key', 'sshKey: "-----BEGIN PRIVATE KEY-----hunter2"'],
])('takes out a secret %s', async (_, line) => {
  const result = await read(file + line);
  expect(result.config).toEqual(config);
  expect(result.findings).toMatchObject([
    { code: 'secret-removed', message: expect.stringMatching(/^Line 13: /) },
  ]);
});

it("takes out a proxy's password", async () => {
  expect(
    await read(`${file}proxy: {httpProxy: "http://me:a@hunter2@proxy:80"}`),
  ).toMatchObject({
    config: { proxy: { httpProxy: 'http://proxy:80' } },
    codes: ['secret-removed'],
  });
});

it('converts old spellings, and leaves out removed fields', async () => {
  const result = await read(`${file.replace('v1', 'v1beta4')}    licenses: [a]
networking:
  type: OpenShiftSDN
  machineCIDR: 10.1.0.0/16
  serviceCIDR: 172.31.0.0/16
  clusterNetworks: [{cidr: 10.128.0.0/14, hostSubnetLength: 9}]
`);
  expect(result.config).toEqual({
    ...config,
    networking: {
      networkType: 'OpenShiftSDN',
      machineNetwork: [{ cidr: '10.1.0.0/16' }],
      serviceNetwork: ['172.31.0.0/16'],
      clusterNetwork: [{ cidr: '10.128.0.0/14', hostPrefix: 23 }],
    },
  });
  expect(result.codes).toEqual([
    'field-removed',
    ...Array(6).fill('field-converted'),
  ]);
});

it.each([
  ["today's field win over the old", '[{cidr: new}]', 'new'],
  ["the old field stand in for an empty one of today's", '[]', 'old'],
])('lets %s', async (_, today, cidr) => {
  const text = `${file}networking: {machineCIDR: old, machineNetwork: ${today}}`;
  expect((await read(text)).config).toEqual({
    ...config,
    networking: { machineNetwork: [{ cidr }] },
  });
});

it('keeps the spelling of text, and unknown keys for the plan to refuse', async () => {
  const text = `${file}    userLabels: [{key: on, value: 010}]\nfipps: yes`;
  expect((await read(text)).config).toMatchObject({
    fipps: true,
    platform: { gcp: { userLabels: [{ key: 'on', value: '010' }] } },
  });
});

it('names the metadata and documents that it leaves out', async () => {
  const text = `${file.replace('shop', 'shop\n  labels: {a: b}')}---\nkind: Secret\ndata: hunter2`;
  expect((await read(text)).codes).toEqual([
    'field-removed',
    'document-skipped',
  ]);
});

it('names another platform', async () => {
  expect(await read(file.replace('gcp', 'azure'))).toMatchObject({
    config: undefined,
    findings: [
      { severity: 'error', message: expect.stringContaining('for Azure') },
    ],
  });
});

// prettier-ignore
it.each([
  ['lost indentation', file.replace(/^ +/gm, ''), /^Line 4: The file has lost its indentation: "name"/],
  ['lost indentation that is still YAML', 'apiVersion: v1\nbaseDomain: a\nplatform:\ngcp:\nregion: b', /^Line 4: .*lost its indentation/],
  ['a key in two spellings', `${file}    ProjectID: other`, /^Line 13: projectID is also set on line 11/],
  ['a template', file.replace('service', '${PROJECT}'), /^Line 11: .*template/],
  ['a template in the name', file.replace('shop', '${NAME}'), /^Line 4: .*template/],
  ['metadata that is only a name', file.replace('\n  name: shop', ' shop'), /^Line 3: metadata must/],
  ['a tab', file.replace('  gcp', '\tgcp'), /^Line 10: .*tab/],
])('refuses %s, with its line', async (_, text, message) => {
  await expect(readInstallConfig(text)).rejects.toThrow(message);
});

// prettier-ignore
it.each([
  ['a Shoot', 'apiVersion: core.gardener.cloud/v1beta1\nkind: Shoot\nspec: {pullSecret: a}'],
  ['a broken object of another kind', 'kind: ClusterDeployment\nbaseDomain: a\n\tspec: ['],
  ['Hiera data', 'k8s::version: 1.31.6\nbase_domain: example.org'],
  ['broken Hiera data', 'k8s::version: [\nbase_domain: example.org'],
  ['a cluster.yml', 'nodes: []\naddons: |\n  apiVersion: v1\n  baseDomain: a'],
  ['Terraform', 'resource "a" "b" {\n  body = <<E\napiVersion: v1\nkind: Shoot\nbaseDomain: a\nE\n}'],
  ['nothing', ''],
])('does not claim %s', async (_, text) => {
  expect(await readInstallConfig(text)).toBeUndefined();
});

it('reads every export back as the same cluster', async () => {
  const text = fc.oneof(
    fc.constantFrom(
      'no',
      '010',
      '1e3',
      'null',
      '~',
      'a: b',
      '# c',
      'a\nb\n',
      '${a}',
      '{{ b }}',
    ),
    fc.string({ unit: 'grapheme' }),
  );
  const ranges = fc.array(fc.ipV4().map(address => `${address}/32`));
  const pool = fc.record({
    replicas: fc.nat(250),
    platform: fc.record({
      gcp: fc.record({ type: text, zones: fc.array(text) }),
    }),
  });
  const specs = fc.record({
    release: fc.constantFrom('4.20', '4.22.3'),
    sourceRanges: fc.record(
      { api: ranges, ingress: ranges, ssh: ranges },
      { requiredKeys: ['api'] },
    ),
    installConfig: fc.record(
      {
        baseDomain: fc.domain(),
        fips: fc.boolean(),
        additionalTrustBundle: text,
        controlPlane: pool,
        compute: fc.tuple(pool),
        platform: fc.record({
          gcp: fc.record({
            userLabels: fc.array(fc.record({ key: text, value: text })),
          }),
        }),
      },
      { requiredKeys: ['baseDomain'] },
    ),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom('lab', 'no', 'e1'),
      specs,
      async (name, written) => {
        const cluster = { name, spec: checkSpec(written, name).spec };
        const [{ content }] = writeCluster(cluster).formats[0].files;
        expect(await readInstallConfig(content)).toEqual({
          items: [cluster],
          findings: [],
        });
      },
    ),
    { seed: 7, numRuns: 100 },
  );
});

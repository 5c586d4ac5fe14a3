/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its readers. */
import { readdirSync, readFileSync } from 'node:fs';
import { writeCluster } from '../../../plugins/cluster-backend/src/providers/openshift/export';
import { readInstallConfig } from '../../../plugins/cluster-backend/src/providers/openshift/read';
import { checkSpec } from '../../../plugins/cluster-backend/src/providers/openshift/rules';
import { sharedFolder } from '../harness/folders';

const textOf = (...path: string[]) =>
  readFileSync(sharedFolder(...path), 'utf8');

function sample(number: string) {
  const files = readdirSync(sharedFolder('samples/openshift'));
  return textOf(
    'samples/openshift',
    files.find(file => file.startsWith(number))!,
  );
}

const sourceRanges = { api: ['10.0.0.0/8'], ingress: ['10.0.0.0/8'] };
const noHost = [
  'field-missing networkProjectID',
  'credentials-mode credentialsMode',
];
const noVpc = [
  ...noHost,
  'field-missing network',
  'field-missing controlPlaneSubnet',
  'field-missing computeSubnet',
];
const sdn = 'network-type networkType';
const zones = ['zone-outside-region zones[0]', 'zone-outside-region zones[1]'];
const secret = 'secret-removed';

// prettier-ignore
it.each([
  ['01', 'lab', ['field-converted', secret], [...noVpc, sdn, 'replicas replicas']],
  ['02', 'democluster', [secret], [...noHost, sdn]],
  ['03', 'finosocp', [], [...noVpc, 'fips-host fips']],
  ['04', 'shared-vpc-demo', [], []],
  ['05', 'cluster_name', [secret], ['name-invalid name', ...zones, ...zones]],
  ['06', 'test-cluster', [secret], [...noVpc, sdn, 'replicas replicas']],
  ['07', 'example-cluster', [secret], noVpc],
  ['08', 'example-cluster', ['field-removed', secret], noVpc],
  ['09', 'cluster', [], noVpc],
])('imports sample %s with its findings, and exports it again', async (number, name, ofImport, ofPlan) => {
  const result = (await readInstallConfig(sample(number)))!;
  expect(JSON.stringify(result)).not.toContain('auths');
  expect(result.findings.map(({ code }) => code)).toEqual(ofImport);
  const [item] = result.items;
  expect(item.name).toBe(name);

  const { findings } = checkSpec({ ...item.spec, sourceRanges }, name);
  const said = findings.map(({ code, path }) => `${code} ${path.split('.').at(-1)}`);
  expect(said.sort()).toEqual([...ofPlan].sort());

  const [{ content }] = writeCluster(item).formats[0].files;
  expect((await readInstallConfig(content))!.items).toEqual([item]);
});

it('says that sample 10 is for AWS', async () => {
  expect(await readInstallConfig(sample('10'))).toMatchObject({
    items: [],
    findings: [{ message: expect.stringContaining('is for AWS') }],
  });
});

it("says where the runbook's copy has lost its indentation", async () => {
  const runbook = textOf('runbooks/openshift-gcp-shared-vpc.txt');
  const copy = runbook.split('\n').slice(112, 143).join('\n');
  await expect(readInstallConfig(copy)).rejects.toThrow(
    /^Line 5: The file has lost its indentation/,
  );
  await expect(readInstallConfig(runbook)).rejects.toThrow(
    /^Line 117: The file has lost its indentation/,
  );
});

it("claims none of the other providers' samples", async () => {
  const files = readdirSync(sharedFolder('samples'), {
    recursive: true,
    withFileTypes: true,
  })
    .filter(
      entry => entry.isFile() && /\.(ya?ml|json|tf|conf)$/.test(entry.name),
    )
    .map(({ parentPath, name }) => `${parentPath}/${name}`)
    .filter(path => !/openshift\/\d\d-/.test(path));
  expect(files.length).toBeGreaterThan(20);
  for (const path of files) {
    const result = await readInstallConfig(readFileSync(path, 'utf8'));
    expect({ path, result }).toEqual({ path, result: undefined });
  }
});

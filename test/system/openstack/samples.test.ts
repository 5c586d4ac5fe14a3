/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its readers. */
import { globSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { readRkeFile } from '../../../plugins/cluster-backend/src/providers/rke/read';
import { sharedFolder } from '../harness/folders';

const sample = (file: string) =>
  readFileSync(sharedFolder('samples', file), 'utf8');

async function read(text: string) {
  const { items, findings } = (await readRkeFile(text))!;
  const spec: any = items[0]?.spec;
  return {
    name: items[0]?.name,
    spec,
    options: spec?.cloud_provider.openstackCloudProvider,
    all: JSON.stringify({ items, findings }),
    problems: findings
      .filter(({ severity }) => severity !== 'info')
      .map(({ severity, message }) => `${severity}: ${message}`),
    codes: findings.map(({ code }) => code),
  };
}

const matching = (...patterns: RegExp[]) =>
  patterns.map(pattern => expect.stringMatching(pattern));

const runbook = readFileSync(
  sharedFolder('runbooks/rke-openstack-cloud-provider.txt'),
  'utf8',
);
const example = /^cloud_provider:\n(?: .*\n)+/m.exec(runbook)![0];

it.each([
  ["the runbook's example", example],
  ['the documented block', sample('rke/provider-block-only.yml')],
])('reads %s, less its placeholders', async (_, text) => {
  const { options, problems, codes } = await read(text);
  expect(options).toEqual({ block_storage: { 'ignore-volume-az': true } });
  expect(problems).toEqual(
    matching(
      /^warning: Line 11: .*subnet-id.*placeholder/,
      /Line 15: .*router-id/,
      /Line 17: .*search-order/,
    ),
  );
  expect(codes).toContain('credentials-removed');
});

it("knows every option of the runbook's tables", async () => {
  const values: Record<string, string> = {
    string: 'v2',
    bool: 'true',
    int: '3',
  };
  const tables = runbook.split(/under the (\w+) directive\.\n/).slice(1);
  const rows = (table: string) => [
    ...table.matchAll(/^([\w-]+)\t(string|bool|int)\b/gm),
  ];
  let text = '';
  for (let index = 0; index < tables.length; index += 2) {
    text += `${tables[index]}:\n${rows(tables[index + 1])
      .map(([, key, type]) => `  ${key}: ${values[type]}\n`)
      .join('')}`;
  }
  expect(text.match(/^ /gm)).toHaveLength(28);

  const { problems } = await read(text);
  // The tables give these three as numbers; the others do not take the value given above.
  expect(
    problems.filter(
      problem => !/absolute path|is not a value of/.test(problem),
    ),
  ).toEqual(matching(/Write 3s/, /Write 3s/, /Write 3s/));
});

const serverOf = (node: any) => ({
  name: node.hostname_override,
  roles: node.role,
});

const readable: Record<
  string,
  (result: Awaited<ReturnType<typeof read>>, source: string) => void
> = {
  'rke/rancher-nested.yml': ({ name, spec, options, problems }, source) => {
    const config = parse(source).rancher_kubernetes_engine_config;
    expect(name).toBe('cluster-1');
    expect(spec).toMatchObject({
      kubernetes_version: 'v1.15.9-rancher1-1',
      network: config.network,
      services: {
        etcd: config.services.etcd,
        kubelet: config.services.kubelet,
        'kube-api': config.services['kube-api'],
      },
    });
    expect(options).toEqual({
      block_storage: { 'ignore-volume-az': true, 'bs-version': 'v2' },
      load_balancer: {
        'lb-version': 'v2',
        'subnet-id': 'f339e543-a67f-45fa-8157-4a58b0940e0b',
        'floating-network-id': 'ca27ca05-2870-47b3-ad2f-535d04c9e736',
        'manage-security-groups': true,
        'use-octavia': true,
      },
    });
    expect(problems).toEqual([]);
  },
  'rke/cluster-external-kubelet-arg.yml': (
    { spec, problems, codes },
    source,
  ) => {
    const { nodes, services } = parse(source);
    expect(spec.machines).toEqual({
      servers: nodes.map(serverOf),
    });
    expect(spec.services).toEqual({ etcd: services.etcd });
    expect(spec).not.toHaveProperty('ssh_key_path');
    expect(codes).toEqual(
      expect.arrayContaining([
        'ssh-settings-removed',
        'provider-settings-removed',
      ]),
    );
    expect(problems).toEqual(
      matching(
        /^warning: Took out nodes\[\].labels, nodes\[\].taints/,
        /^warning: Took out bastion_host/,
      ),
    );
  },
  'rke/cluster-intree-octavia.yml': (
    { name, spec, options, problems },
    source,
  ) => {
    const { cloud_provider, services, private_registries } = parse(source);
    const { global, ...groups } = cloud_provider.openstackCloudProvider;
    expect(name).toBe('demo');
    expect(options).toEqual({
      ...groups,
      global: { 'ca-file': global['ca-file'] },
    });
    expect(spec).toMatchObject({ services, private_registries });
    expect(problems).toEqual(
      matching(
        /timeout \(60s\) is not below the delay \(5s\)/,
        /hostname_override.*10.0.0.11/,
        /10.0.0.21/,
        /10.0.0.22/,
        /^warning: Took out bastion_host/,
      ),
    );
  },
  'openstack/cloud-external-only-keys.conf': ({ options, problems }) => {
    expect(options).toEqual({
      global: { 'tls-insecure': true },
      load_balancer: {
        'use-octavia': true,
        'floating-network-id': '6b84c969-e0e1-4106-a5d0-a601f92f2903',
        'subnet-id': 'b3861eec-d017-4277-969b-258c9a9debf8',
        'lb-provider': 'amphora',
      },
      block_storage: { 'bs-version': 'v2' },
    });
    expect(problems).toEqual(
      matching(
        /^warning: .*does not read bs-version/,
        /^warning: .*without checking the cloud's certificate/,
      ),
    );
  },
  'openstack/cloud-quoted-devstack.conf': ({ options, problems }) => {
    expect(options).toEqual({
      load_balancer: {
        enabled: true,
        'floating-network-id': '182919e5-eea1-4052-881a-57b72dc399de',
      },
    });
    expect(problems).toEqual([]);
  },
  'openstack/cloud-upstream-blank-values.conf': ({ options, problems }) => {
    expect(options).toEqual({
      load_balancer: {
        'subnet-id': '9c018814-f2a8-45dd-9679-5400d49b333a',
        'floating-network-id': '80c9fc78-a2be-45d5-a85b-f17a6c98df92',
      },
    });
    expect(problems).toEqual([]);
  },
};

const refused = {
  'rke/cluster-intree-unfilled.yml': /^Line 7: .*unfilled placeholder/,
  'openstack/cloud-placeholders-api-key.conf':
    /Line 7: subnet-id holds an unfilled placeholder/,
  'openstack/clouds-password-names.yaml': /This is a clouds.yaml/,
  'openstack/clouds-token-anchors.yaml': /This is a clouds.yaml/,
  'openstack/clouds-many.yaml': /This is a clouds.yaml/,
  'openstack/clouds-many.secure.yaml': /This is a clouds.yaml/,
  'openstack/openrc-horizon-v3.txt': /This is an openrc/,
  'openstack/openrc-v2-prompts.txt': /This is an openrc/,
};

it.each(Object.keys(readable))('reads %s', async file => {
  const result = await read(sample(file));
  readable[file](result, sample(file));
  expect(result.all).not.toMatch(/example-password|"pass"|keystone\.example/);
});

it.each(Object.entries(refused))('refuses %s', async (file, cause) => {
  const causes = await read(sample(file)).then(
    ({ problems }) => problems.filter(problem => problem.startsWith('error')),
    failure => [failure.message],
  );
  expect(causes).toEqual(matching(cause));
});

it('leaves every other sample to the other providers', async () => {
  const own = [
    ...Object.keys(readable),
    ...Object.keys(refused),
    'rke/provider-block-only.yml',
  ];
  const others = globSync('{rke,openstack,mcp,gardener}/**/*.*', {
    cwd: sharedFolder('samples'),
  }).filter(file => !own.includes(file) && !file.endsWith('.md'));
  const claimed = [];
  for (const file of others) {
    if (await readRkeFile(sample(file))) claimed.push(file);
  }
  expect(others).toContain('rke/rke2-provisioning-cluster.yaml');
  expect(claimed).toEqual([]);
});

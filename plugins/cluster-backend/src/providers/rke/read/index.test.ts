import fc from 'fast-check';
import {
  nestForRancher,
  rkeCloudProvider,
} from '../../shared/openstack/cloudProvider';
import {
  anyOptions,
  awkwardText,
  seeded,
} from '../../shared/openstack/cloudProvider/__testUtils__/arbitraries';
import { writeYaml } from '../../shared/yaml';
import { readRkeFile } from '.';

const clusterYml = `cluster_name: shop
kubernetes_version: v1.25.16-rancher2-3
nodes:
  - address: 10.0.0.5
    hostname_override: shop-1
    role: [controlplane, etcd, worker]
network:
  plugin: calico
cloud_provider:
  name: openstack
  openstackCloudProvider:
    global:
      auth-url: https://keystone.test/v3
      password: hunter2
    load_balancer:
      subnet-id: 0123
      use-octavia: yes
`;
const options = { load_balancer: { 'subnet-id': '0123', 'use-octavia': true } };
const provider = { name: 'openstack', openstackCloudProvider: options };
const settings = {
  kubernetes_version: 'v1.25.16-rancher2-3',
  network: { plugin: 'calico' },
  cloud_provider: provider,
};
const shop = {
  name: 'shop',
  spec: {
    ...settings,
    machines: {
      subnet: '0123',
      servers: [{ name: 'shop-1', roles: ['controlplane', 'etcd', 'worker'] }],
    },
  },
};

async function read(text: string) {
  const { items, findings } = (await readRkeFile(text))!;
  const said = (code: string) =>
    findings
      .filter(each => each.code === code)
      .map(each => each.message)
      .join('\n');
  return { items, spec: items[0]?.spec as any, findings, said };
}

describe('a cluster.yml', () => {
  it.each([
    ['as it is', clusterYml],
    ['as Windows saves it', `\ufeff${clusterYml.replaceAll('\n', '\r\n')}`],
    ['indented', clusterYml.replace(/^/gm, '    ')],
    [
      'with underscores',
      clusterYml
        .replace('auth-url', 'auth_url')
        .replace('subnet-id', 'subnet_id')
        .replace('openstackCloudProvider', 'openstack_cloud_provider'),
    ],
    [
      'in camel case',
      clusterYml.replace(/(?<=[a-z])[-_]([a-z])(?=[a-z]*:)/g, (_, letter) =>
        letter.toUpperCase(),
      ),
    ],
    [
      'with its roles in one text',
      clusterYml.replace(/\[.*\]/, 'Control-Plane, etcd, worker'),
    ],
    [
      'with empty values',
      `${clusterYml}      monitor-max-retries: 0\n      monitor-delay: ""\n      create-monitor: false\n    route:\naddons: ""\naddons_include: []\ndns: null\nbastion_host: { address: "" }\n`,
    ],
  ])('is read %s', async (_, text) => {
    const { items, findings } = await read(text);
    expect(items).toEqual([shop]);
    expect(findings.map(({ code }) => code)).toEqual([
      'credentials-removed',
      'subnet-assumed',
    ]);
  });

  it('keeps scalars as RKE reads them', async () => {
    const { spec } = await read(
      'kubernetes_version: 1.30\naddon_job_timeout: "30"\nprefix_path: 0123\nservices:\n  kube_api:\n    always_pull_images: no\n    extra_args: { v: 2, profiling: no, tag: "" }\n',
    );
    expect(spec).toMatchObject({
      kubernetes_version: '1.30',
      addon_job_timeout: 30,
      prefix_path: '0123',
    });
    expect(spec.services).toEqual({
      'kube-api': {
        always_pull_images: false,
        extra_args: { v: '2', profiling: 'no', tag: '' },
      },
    });
  });

  it('loses every credential and key, and says so', async () => {
    const { items, spec, findings, said } = await read(`
nodes: [{ hostname_override: a, role: [worker], ssh_key: hunter2 }]
bastion_host: { address: 192.0.2.1, ssh_key: hunter2 }
private_registries: [{ url: registry.test, password: hunter2 }]
services:
  etcd:
    extra_env: [AWS_SECRET_ACCESS_KEY=hunter2, TZ=UTC]
    backup_config: { s3backupconfig: { bucket_name: b, secret_key: hunter2 } }
  kube-api:
    secrets_encryption_config: { enabled: true, custom_config: { secret: hunter2 } }
ingress: { extra_envs: [{ name: API_TOKEN, value: hunter2 }, { name: TZ, value: UTC }] }
addons: |
  kind: Secret
  stringData: { a: hunter2 }
  ---
  kind: Namespace # stays
`);
    expect(JSON.stringify([items, findings])).not.toContain('hunter2');
    expect(spec.addons).toBe('---\nkind: Namespace # stays\n');
    expect(spec.ingress.extra_envs).toEqual([{ name: 'TZ', value: 'UTC' }]);
    expect(spec.services.etcd).toEqual({
      extra_env: ['TZ=UTC'],
      backup_config: { s3backupconfig: { bucket_name: 'b' } },
    });
    expect(said('credentials-removed')).toMatch(
      /private_registries\[0\].password, AWS_SECRET_ACCESS_KEY, .*secret_key, .*custom_config, API_TOKEN, a Secret in addons/,
    );
    expect(said('bastion-left-out')).toContain('bastion_host');
    expect(said('ssh-settings-removed')).toContain('nodes[].ssh_key');
  });

  it("loses the paths on the portal's host, with the cause", async () => {
    const { items, said } = await read(
      `${clusterYml}ssh_key_path: ~/.ssh/id\naddons_include: [./a.yml]\n`,
    );
    expect(items).toEqual([shop]);
    expect(said('ssh-settings-removed')).toMatch(/ssh_key_path.*portal's host/);
    expect(said('addons-not-included')).toMatch(
      /addons_include.*Paste their manifests/,
    );
  });

  it.each([
    [
      'hostname-override-missing',
      clusterYml.replace('    hostname_override: shop-1\n', ''),
      /^Line 4: .*named 10.0.0.5/,
    ],
    [
      'role-invalid',
      clusterYml.replace('worker', 'wroker'),
      /^Line 4: .*nearest is worker/,
    ],
    [
      'node-settings-left-out',
      clusterYml.replace('    role', '    labels: { a: b }\n    role'),
      /nodes\[\].labels/,
    ],
    [
      'value-cut-short',
      clusterYml.replace('hunter2', 'hunter#2'),
      /^Line 14: .*password only up to/,
    ],
    [
      'option-invalid',
      `${clusterYml}      monitor-delay: 60\n`,
      /^Line 18: .*Write 60s/,
    ],
    [
      'option-needs-external',
      `${clusterYml}      internal-lb: true\n`,
      /^Line 18: /,
    ],
    ['document-skipped', `${clusterYml}---\nnodes: []\n`, /^Line 19: /],
  ])('has the finding %s', async (code, text, message) => {
    expect((await read(text)).said(code)).toMatch(message);
  });

  it.each([
    [
      clusterYml.replace('name: openstack', 'name: aws'),
      'Line 10: This cluster uses the cloud provider "aws"',
    ],
    [
      clusterYml.replace('calico', '${cni}'),
      'Line 8: This holds an unfilled placeholder',
    ],
    [
      clusterYml.replace('  plugin', '\tplugin'),
      'Line 8: This is not valid YAML',
    ],
    [
      `${clusterYml}clusterName: other\n`,
      'Line 18: cluster_name is also set on line 1',
    ],
    [`${clusterYml}route:\n  router-id: r\n`, 'Check its indentation'],
    ['nodes:\n  address: a\n', 'Line 2: nodes must be a list'],
    [
      '# a\n${bastion}\n\nnodes: []\n',
      'Line 2: This holds an unfilled placeholder',
    ],
    [`nodes: []\ndns: [${'a,'.repeat(20_000)}]`, 'too many values'],
    ['cloud_provider: openstack\n', 'Line 1: cloud_provider must be a map'],
  ])('is refused with the cause (%#)', async (text, cause) => {
    await expect(readRkeFile(text)).rejects.toThrow(cause);
  });
});

describe('the other forms', () => {
  const nested = {
    name: 'shop',
    spec: { ...settings, machines: { subnet: '0123' } },
  };

  it("reads Rancher's cluster file", async () => {
    const { items, said } = await read(
      writeYaml({
        name: 'shop',
        answers: { a: 1 },
        rancher_kubernetes_engine_config: settings,
      }),
    );
    expect(items).toEqual([nested]);
    expect(said('settings-left-out')).toContain('answers');
  });

  it("reads the JSON of Rancher's API", async () => {
    const config = {
      type: '/v3/schemas/rancherKubernetesEngineConfig',
      kubernetesVersion: 'v1.25.16-rancher2-3',
      services: {
        kubeApi: {
          serviceNodePortRange: '1-2',
          extraArgs: { 'audit-log-path': '-' },
        },
      },
      cloudProvider: {
        name: 'openstack',
        openstackCloudProvider: {
          type: '/v3/schemas/openstackCloudProvider',
          loadBalancer: options.load_balancer,
        },
      },
    };
    const { spec, said } = await read(
      JSON.stringify({ name: 'shop', rancherKubernetesEngineConfig: config }),
    );
    expect(spec).toEqual({
      kubernetes_version: 'v1.25.16-rancher2-3',
      services: {
        'kube-api': {
          service_node_port_range: '1-2',
          extra_args: { 'audit-log-path': '-' },
        },
      },
      cloud_provider: provider,
      machines: { subnet: '0123' },
    });
    expect(said('option-unknown')).toBe('');
  });

  it.each([
    ['the provider block', writeYaml({ cloud_provider: provider })],
    ['its inside', writeYaml(provider)],
    ['the groups alone', writeYaml(options)],
    [
      'a cloud.conf',
      '[LoadBalancer]\r\nsubnet-id=0123\r\nuse-octavia=true\r\n',
    ],
  ])('reads %s', async (_, text) => {
    expect((await read(text)).items).toEqual([
      {
        name: '',
        spec: { cloud_provider: provider, machines: { subnet: '0123' } },
      },
    ]);
  });

  it("reads Slipway's export back whole", async () => {
    const spec = {
      ...settings,
      dns: { provider: '' },
      services: { kubelet: {} },
      cloud_provider: {
        openstackCloudProvider: {
          load_balancer: { 'create-monitor': false, 'lb-provider': 'a#b' },
        },
      },
      machines: {
        subnet: 's',
        pools: [
          { name: 'all', count: 0, roles: ['worker'], flavor: 'm', image: 'i' },
        ],
      },
    };
    const { items, findings } = await read(
      writeYaml({ cluster_name: 'shop', ...spec }),
    );
    expect({ items, findings }).toEqual({
      items: [{ name: 'shop', spec }],
      findings: [],
    });
  });

  it('reads back the options that Slipway writes for RKE, plain and nested', async () => {
    await fc.assert(
      fc.asyncProperty(
        anyOptions('in-tree'),
        awkwardText,
        fc.boolean(),
        async (chosen, password, isNested) => {
          const signIn = {
            authUrl: 'https://keystone.test/v3',
            interface: 'public' as const,
            userId: 'u',
            projectId: 'p',
            password,
          };
          const file = {
            cloud_provider: rkeCloudProvider(
              { options: chosen, signIn },
              'in-tree',
            ),
          };
          const { spec, said } = await read(
            writeYaml(isNested ? nestForRancher(file) : file),
          );
          expect(spec.cloud_provider.openstackCloudProvider).toEqual(chosen);
          expect(said('value-cut-short')).toBe('');
        },
      ),
      seeded,
    );
  });
});

it.each([
  ['a clouds.yaml', 'clouds:\n  a:\n    auth: { password: hunter2 }\n'],
  [
    'an openrc',
    '#!/bin/sh\nexport OS_AUTH_URL=https://k\nexport OS_PASSWORD=hunter2\n',
  ],
  ["RKE's state file", '{ "desiredState": { "rkeConfig": { "nodes": [] } } }'],
])('names %s for what it is', async (what, text) => {
  const { items, said } = await read(text);
  expect(items).toEqual([]);
  expect(said('not-a-cluster')).toContain(`This is ${what}`);
});

it.each([
  ['a Shoot', 'kind: Shoot\nspec:\n  networking:\n    nodes: 10.0.0.0/16\n'],
  ['a Shoot in JSON', '{"spec": {"nodes": "10.0.0.0/16"}}'],
  ['a broken Shoot', 'kind: Shoot\nnodes: [\n'],
  ['Terraform', 'resource "a" "b" {\n  c = <<YAML\nnodes: []\nYAML\n}\n'],
  [
    "Rancher's provisioning Cluster",
    'apiVersion: provisioning.cattle.io/v1\nkind: Cluster\n',
  ],
  ["a rancher target's spec", 'spec: {}\nmachines: {}\ncloudProvider: {}\n'],
  ['a Reclass class', 'parameters:\n  kubernetes:\n    cloud_provider: {}\n'],
  ["a chart's values", 'global:\n  registry: a\n'],
  ['nothing', ''],
])('leaves %s to others', async (_, text) => {
  expect(await readRkeFile(text)).toBeUndefined();
});

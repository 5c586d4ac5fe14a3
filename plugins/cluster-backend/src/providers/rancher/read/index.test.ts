import fc from 'fast-check';
import { readRancherFile } from '.';
import { pool } from '../../shared/openstack/machines/__testUtils__/project';
import { clusterFile } from '../manifests';

const file = `apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  name: shop
spec:
  kubernetesVersion: v1.33.5+rke2r1
  agentEnvVars: [{ name: PROXY, value: hunter2 }]
  rkeConfig:
    machineGlobalConfig:
      cni: calico
      token: hunter2
      secrets-encryption: false
      kube-apiserver-arg: ['etcd-servers=https://root:hunter2@db.example']
    machinePools:
      - name: all
        quantity: 3
        etcdRole: true
        workerRole: true
        machineConfigRef: { kind: OpenstackConfig, name: all }
    additionalManifest: |
      kind: HelmChart
      spec:
        chart: openstack-cloud-controller-manager
        valuesContent: |
          cloudConfig:
            global: { password: hunter2 }
            loadBalancer: { subnet-id: nodes }
---
apiVersion: rke-machine-config.cattle.io/v1
kind: OpenstackConfig
metadata:
  name: all
password: hunter2
flavorId: 007
imageName: ubuntu
`;

it.each([
  ['as it is', file],
  ['as Windows saves it', `\ufeff${file.replaceAll('\n', '\r\n')}`],
])('reads a Cluster %s, less its credentials', async (_, text) => {
  const result = await readRancherFile(text);
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect(result?.items).toEqual([
    {
      name: 'shop',
      spec: {
        spec: {
          kubernetesVersion: 'v1.33.5+rke2r1',
          rkeConfig: {
            machineGlobalConfig: { cni: 'calico', 'secrets-encryption': false },
          },
        },
        machines: {
          subnet: 'nodes',
          pools: [
            {
              name: 'all',
              count: 3,
              roles: ['etcd', 'worker'],
              flavor: '007',
              image: 'ubuntu',
            },
          ],
        },
        cloudProvider: { load_balancer: { 'subnet-id': 'nodes' } },
      },
    },
  ]);
  expect(result?.findings.map(({ path }) => path)).toEqual(
    expect.arrayContaining([
      'spec.agentEnvVars',
      'spec.rkeConfig.machineGlobalConfig.token',
    ]),
  );
});

it.each([
  ['configs alone', file.split('---\n')[1], 'not-a-cluster'],
  [
    "another cloud's cluster",
    file.replace('kind: OpenstackConfig,', 'kind: Amazonec2Config,'),
    'not-on-openstack',
  ],
  ['a Cluster alone', file.split('---\n')[0], 'machine-config-missing'],
])('says what is wrong with %s', async (_, text, code) => {
  expect((await readRancherFile(text))?.findings).toContainEqual(
    expect.objectContaining({ code }),
  );
});

it('does not guess at a quantity in quotes', async () => {
  await expect(
    readRancherFile(file.replace('quantity: 3', 'quantity: "3"')),
  ).rejects.toThrow("Line 16: A pool's quantity must be a number");
});

it("leaves another provider's file alone", async () => {
  expect(
    await readRancherFile(
      'apiVersion: core.gardener.cloud/v1beta1\nkind: Shoot\n',
    ),
  ).toBeUndefined();
});

it("carries over what RKE2 shares with RKE's cluster.yml", async () => {
  const result = await readRancherFile(`cluster_name: old
kubernetes_version: v1.25.16-rancher2-3
network: { plugin: calico }
nodes: [{ address: 192.0.2.1, hostname_override: a, user: u, role: [worker] }]
cloud_provider:
  name: openstack
  openstackCloudProvider:
    global: { password: hunter2 }
    load_balancer: { subnet-id: nodes }
`);
  expect(result?.items).toEqual([
    {
      name: 'old',
      spec: {
        spec: { rkeConfig: { machineGlobalConfig: { cni: 'calico' } } },
        machines: { subnet: 'nodes' },
        cloudProvider: { load_balancer: { 'subnet-id': 'nodes' } },
      },
    },
  ]);
  expect(JSON.stringify(result?.findings)).toMatch(
    /kubernetes_version.*Left out the nodes/,
  );
});

it('reads back whatever names it writes', async () => {
  const text = fc.oneof(
    fc.string({ minLength: 1 }),
    fc.constantFrom('no', '1.10', '~', 'a: #b'),
  );
  await fc.assert(
    fc.asyncProperty(text, text, text, async (subnet, flavor, image) => {
      const spec = {
        spec: {
          kubernetesVersion: 'v1.33.5+rke2r1',
          rkeConfig: { machineGlobalConfig: { cni: 'canal' } },
        },
        machines: { subnet, pools: [pool({ flavor, image, diskGiB: 20 })] },
      };
      const { content } = clusterFile(
        { name: 'shop', namespace: 'fleet-default' },
        spec,
        { common: {}, flavors: [], remark: '' },
      );
      expect((await readRancherFile(content))?.items).toEqual([
        { name: 'shop', spec },
      ]);
    }),
    { seed: 1, numRuns: 30 },
  );
});

/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its readers. */
import { readFileSync } from 'node:fs';
import { readHieraFiles } from '../../../plugins/cluster-backend/src/providers/puppet/read';
import { sharedFolder } from '../harness/folders';

const sample = (file: string) =>
  readFileSync(sharedFolder('samples/puppet-k8s', file), 'utf8');

async function read(text: string) {
  const { items, findings } = (await readHieraFiles(text))!;
  expect(JSON.stringify({ items, findings })).not.toContain('examplesecret');
  expect(findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  const said = (code: string) =>
    findings
      .filter(finding => finding.code === code)
      .map(({ message }) => message)
      .join('\n');
  return { spec: items[0].spec, said };
}

const socket = 'unix:///run/containerd/containerd.sock';
const common = {
  'k8s::node::manage_simple_cni': true,
  'k8s::install::crictl::config': {
    'runtime-endpoint': socket,
    'image-endpoint': socket,
  },
};
const controller = {
  'k8s::server::node_on_server': false,
  'k8s::server::manage_kubeadm': true,
  'k8s::server::resources::manage_flannel': false,
};

it("reads the example's common file, less its secret", async () => {
  const { spec, said } = await read(sample('simple-setup/common.yaml'));
  expect(spec).toEqual({ hosts: [], hiera: common });
  expect(said('secret-removed')).toContain('bootstrap::secret');
});

it("reads the example's controller, less its fact and generate_ca", async () => {
  const { spec, said } = await read(
    sample('simple-setup/nodes/controller.yaml'),
  );
  expect(spec).toEqual({
    hosts: [{ name: '', role: 'server' }],
    hiera: controller,
  });
  expect(said('interpolation-unresolved')).toMatch(
    /advertise_address.*%\{facts\.networking/,
  );
  expect(said('key-removed')).toContain('k8s::server::generate_ca');
  expect(said('key-removed')).toContain('k8s::server::etcd::generate_ca');
});

it("reads the example's worker, less its token", async () => {
  const { spec, said } = await read(sample('simple-setup/nodes/worker.yaml'));
  expect(spec).toEqual({
    hosts: [{ name: '', role: 'node' }],
    hiera: { 'k8s::node::manage_crictl': true },
  });
  expect(said('secret-removed')).toContain('k8s::node::node_token');
});

it("reads the example's three files as one cluster", async () => {
  const { spec } = await read(
    ['common', 'nodes/controller', 'nodes/worker']
      .map(
        name => `==> ${name}.yaml <==\n${sample(`simple-setup/${name}.yaml`)}`,
      )
      .join('\n'),
  );
  expect(spec).toMatchObject({
    hosts: [
      { name: 'controller', role: 'server' },
      {
        name: 'worker',
        role: 'node',
        hiera: { 'k8s::node::manage_crictl': true },
      },
    ],
    hiera: common,
  });
});

it("reads a user's file, and names the keys that the module does not have", async () => {
  const { spec, said } = await read(sample('bolt-project/common.yaml'));
  expect(spec).toEqual({
    hosts: [],
    hiera: {
      ...common,
      'k8s::container_manager': 'crio',
      'k8s::puppetdb_discovery': false,
    },
  });
  expect(said('key-unknown')).toContain('k8s::secret');
  expect(said('key-unknown')).toMatch(/k8s::k8s_version.*is k8s::version\./);
  expect(said('interpolation-unresolved')).toContain('k8s::control_plane_url');
});

import {
  choose,
  fill,
  press,
  renderForm,
  shows,
  target,
} from '../__testUtils__/renderForm';
import { screen } from '@testing-library/react';
import { offer } from '../__testUtils__/openStackOffer';
import { distributions } from './distributions';
import { withSubnet } from './network';

async function open(provider: string, values: object, answers = {}) {
  const form = await renderForm(
    values,
    {
      listTargets: async () => [target('cloud', { provider })],
      getTargetOptions: async () => offer,
      ...answers,
    },
    provider,
  );
  await screen.findByText('Subnet');
  return form;
}

const network = { subnet: 'routed-id', floatingNetwork: 'public-id' };
const pool = (name: string, count: number, ...roles: string[]) => ({
  name,
  count,
  roles,
  flavor: 'fair',
  image: 'ubuntu-22.04',
});

it("starts Rancher on a routed subnet, with the environment's pools and no existing servers", async () => {
  const form = await open('rancher', {
    name: 'shop',
    environment: 'production',
  });
  expect(screen.queryByText('Add an existing server')).toBeNull();
  expect((await form.submit()).spec).toEqual({
    spec: {
      kubernetesVersion: offer.versions[0],
      rkeConfig: { machineGlobalConfig: { cni: 'canal' } },
    },
    machines: {
      ...network,
      pools: [
        pool('control', 3, 'controlplane', 'etcd'),
        pool('worker', 3, 'worker'),
      ],
    },
  });
});

it('completes a nameless import, and adds neither pools nor floating IPs to its servers', async () => {
  const servers = [{ name: 'spare', roles: ['controlplane', 'etcd'] }];
  const spec = { network: { plugin: 'calico' }, machines: { servers } };
  const importText = async () => ({
    items: [{ provider: 'rke', name: '', spec }],
    findings: [],
  });
  const form = await open('rke', { name: 'shop' }, { importText });
  await press('Import a cluster.yml');
  await fill('Paste a cluster.yml', 'nodes: []');
  await press('Import this text');
  await shows('Instance', 'spare');
  const submitted = await form.submit();
  expect(submitted.name).toBe('shop');
  expect(submitted.spec).toEqual({
    kubernetes_version: offer.versions[0],
    network: { plugin: 'calico' },
    machines: { subnet: 'routed-id', servers },
  });
});

it('names a Mirantis cluster after its folder, and sizes the pools as that expects', async () => {
  const form = await open('mirantis', {});
  await choose('Cluster in the model', 'works');
  const { name, spec } = await form.submit();
  expect({ name, deployed: spec.deployed }).toEqual({
    name: 'works',
    deployed: false,
  });
  expect(spec.machines.pools.map(({ count }: any) => count)).toEqual([1, 3, 4]);
});

it("keeps a folder's counts through an import, whose subnet is then corrected in both places", async () => {
  const key = 'kubernetes_openstack_provider_lbaas_subnet_id';
  const imported = {
    _param: { [key]: 'wrong' },
    machines: { subnet: 'wrong' },
  };
  const importText = async () => ({
    items: [{ provider: 'mirantis', name: '', spec: imported }],
    findings: [],
  });
  const form = await open('mirantis', {}, { importText });
  await choose('Cluster in the model', 'works');
  await press('Import a model file');
  await fill('Paste a model file', 'parameters: {}');
  await press('Import this text');
  await shows('Subnet', 'wrong');
  await choose('Subnet', /^routed/);
  const { spec } = await form.submit();
  expect(spec).toMatchObject({
    _param: { [key]: 'routed-id' },
    machines: { ...network, pools: [{ count: 1 }, { count: 3 }, { count: 4 }] },
  });
});

it.each([
  {
    name: 'derives the floating network again',
    from: { subnet: 'island-id' },
    to: network,
  },
  {
    name: 'drops one that has no route',
    from: network,
    to: { subnet: 'island-id' },
  },
  {
    name: 'leaves a private cluster private',
    from: { subnet: 'elsewhere' },
    to: { subnet: 'routed-id' },
  },
])(
  "another subnet $name, and leaves the load balancers' own",
  ({ from, to }) => {
    const cloudProvider = { load_balancer: { 'subnet-id': 'own' } };
    expect(
      withSubnet(
        { machines: from, cloudProvider },
        distributions.rancher,
        offer,
        to.subnet,
      ),
    ).toEqual({ machines: to, cloudProvider });
  },
);

it('says when the provider has no target', async () => {
  await renderForm({}, { listTargets: async () => [target('north')] }, 'rke');
  expect(await screen.findByText('There is no RKE target yet')).toBeVisible();
});

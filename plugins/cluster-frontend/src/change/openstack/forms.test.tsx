import { screen } from '@testing-library/react';
import {
  openForm,
  renderMenu,
  submitButton,
} from '../__testUtils__/renderMenu';
import { offer } from '../../form/__testUtils__/openStackOffer';
import {
  choose,
  fill,
  input,
  press,
  select,
  user,
} from '../../form/__testUtils__/renderForm';
import { nextVersions } from '../nextVersions';

const spec = {
  kubernetes_version: 'v1.30.9-rancher1-1',
  cloud_provider: {
    openstackCloudProvider: { load_balancer: { 'subnet-id': 'retired-id' } },
  },
  machines: {
    subnet: 'retired-id',
    pools: [
      { name: 'a', count: 2, roles: ['worker'], flavor: 'old', image: 'old' },
    ],
    servers: [{ name: 'head', roles: ['controlplane', 'etcd'], id: 'head-id' }],
  },
};

const answers = { getTargetOptions: async () => offer };

it.each([
  {
    form: 'Scale',
    edit: () => fill('Servers', '5'),
    patch: { machines: { pools: [{ name: 'a', count: 5 }] } },
  },
  {
    form: 'Add or remove machines',
    edit: async () => {
      await choose('Add an existing server', 'spare');
      await user.click(screen.getByLabelText('Remove Server: head'));
    },
    patch: {
      machines: {
        servers: [
          { name: 'head', $patch: 'delete' },
          { name: 'spare', roles: ['worker'] },
        ],
      },
    },
  },
  {
    form: 'Upgrade Kubernetes',
    edit: () => choose('Kubernetes version', /^v1\.31/),
    patch: { kubernetes_version: 'v1.31.5-rancher1-1' },
  },
  {
    form: 'Cloud provider options',
    edit: () => choose('internal-lb', 'On'),
    patch: {
      cloud_provider: {
        openstackCloudProvider: { load_balancer: { 'internal-lb': true } },
      },
    },
  },
])(
  '$form sends its edit, and nothing before',
  async ({ form, edit, patch }) => {
    const menu = await renderMenu({ provider: 'rke', spec }, { answers });
    await openForm(form);
    expect(screen.getByText('Nothing changes')).toBeVisible();
    expect(submitButton()).toBeDisabled();
    await edit();
    expect(await menu.submit()).toEqual({ operation: 'update', patch });
  },
);

it('repairs an RKE cluster with an update that asks for nothing', async () => {
  const menu = await renderMenu({ provider: 'rke', spec }, { answers });
  await openForm('Repair');
  expect(await menu.submit()).toEqual({ operation: 'update' });
});

it("says that a release discards RKE's state", async () => {
  await renderMenu({ provider: 'rke', spec }, { answers });
  await openForm('Release');
  expect(screen.getByText(/discards its cluster\.rkestate/)).toBeVisible();
});

it("leaves a Mirantis cluster's nodes and version to its pipeline", async () => {
  await renderMenu({ provider: 'mirantis', spec }, { answers });
  await press('Change');
  const entries = await screen.findAllByRole('menuitem');
  expect(entries.slice(0, 2).map(entry => entry.textContent)).toEqual([
    'Cloud provider options',
    'Edit YAML',
  ]);
});

it("writes a Mirantis cluster's credentials with a patch that changes no setting", async () => {
  const menu = await renderMenu({ provider: 'mirantis', spec }, { answers });
  await openForm('Update credentials');
  expect(await menu.submit()).toEqual({
    operation: 'update',
    patch: { _param: {} },
  });
});

it('keeps RKE 1.25 from 1.26, and says why', async () => {
  const versions = ['v1.26.4-rancher1-1', 'v1.25.16-rancher1-1'];
  await renderMenu(
    {
      provider: 'rke',
      spec: { ...spec, kubernetes_version: 'v1.25.9-rancher1-1' },
    },
    { answers: { getTargetOptions: async () => ({ ...offer, versions }) } },
  );
  await openForm('Upgrade Kubernetes');
  await screen.findByText(/would lose its Cinder volumes/);
  await user.click(select('Kubernetes version'));
  const options = await screen.findAllByRole('option');
  expect(options.map(option => option.textContent)).toEqual([
    versions[1],
    'v1.25.9-rancher1-1 · today',
  ]);
});

it.each([
  { provider: 'rke', flavors: 0 },
  { provider: 'rancher', flavors: 1 },
])(
  'has no input for what a pool of $provider cannot change, but for a new pool',
  async ({ provider, flavors }) => {
    await renderMenu({ provider, spec }, { answers });
    await openForm('Add or remove machines');
    expect(screen.getByText(/^Fixed, like its name: worker/)).toBeVisible();
    expect(screen.queryAllByText('Flavor')).toHaveLength(flavors);
    expect(screen.queryByText('Name, roles, zone and disk')).toBeNull();

    await press('Add a pool of new servers');
    await press('Name, roles, zone and disk');
    await fill('Pool name', 'a');
    expect(input('Pool name')).toHaveValue('a');
  },
);

it('offers later patches and the next minor, and no others', () => {
  expect(nextVersions('v1.30.9-rancher1-1', offer.versions)).toEqual([
    'v1.31.5-rancher1-1',
    'v1.30.10-rancher1-1',
  ]);
});

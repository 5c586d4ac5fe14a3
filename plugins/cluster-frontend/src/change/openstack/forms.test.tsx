import { screen } from '@testing-library/react';
import {
  openForm,
  renderMenu,
  submitButton,
} from '../__testUtils__/renderMenu';
import { offer } from '../../form/__testUtils__/openStackOffer';
import { choose, fill, press, user } from '../../form/__testUtils__/renderForm';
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

it('offers later patches and the next minor, and no others', () => {
  expect(nextVersions('v1.30.9-rancher1-1', offer.versions)).toEqual([
    'v1.31.5-rancher1-1',
    'v1.30.10-rancher1-1',
  ]);
});

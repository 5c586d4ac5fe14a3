import { screen } from '@testing-library/react';
import {
  openForm,
  renderMenu,
  submitButton,
} from '../__testUtils__/renderMenu';
import { requestIn } from '../../__testUtils__/requestFixtures';
import { fileOf, importOf, offer } from '../../form/__testUtils__/puppetOffer';
import {
  choose,
  fill,
  input,
  press,
  target,
  user,
} from '../../form/__testUtils__/renderForm';
import { AdoptFromFileButtons } from '../AdoptFromFileButtons';

const cluster = {
  provider: 'puppet',
  spec: {
    hosts: [
      { name: 'cp1.example.com', role: 'server' },
      { name: 'n1.example.com', role: 'node', hiera: { 'k8s::uid': 900 } },
    ],
    hiera: { 'k8s::version': '1.30.9', 'k8s::manage_kube_proxy': 'in-cluster' },
  },
};
const answers = { getTargetOptions: async () => offer };
const removal = { hosts: [{ name: 'n1.example.com', $patch: 'delete' }] };

it.each([
  {
    form: 'Add nodes',
    edit: async () => {
      await fill('Hosts to add', 'n2.example.com');
      await press('Add these hosts');
    },
    patch: { hosts: [{ name: 'n2.example.com', role: 'node' }] },
  },
  {
    form: 'Remove nodes',
    edit: async () => {
      expect(screen.queryByLabelText('cp1.example.com')).toBeNull();
      await user.click(input('n1.example.com'));
    },
    patch: removal,
  },
  {
    form: 'Upgrade Kubernetes',
    edit: () => choose('Kubernetes version', '1.31.6'),
    patch: { hiera: { 'k8s::version': '1.31.6' } },
  },
  {
    form: 'Parameters',
    edit: async () => {
      await press('Add-ons');
      await choose('CoreDNS', 'Off');
    },
    patch: { hiera: { 'k8s::server::resources::manage_coredns': false } },
  },
])(
  '$form sends its edit, and nothing before',
  async ({ form, edit, patch }) => {
    const menu = await renderMenu(cluster, { answers });
    await openForm(form);
    expect(submitButton()).toBeDisabled();
    await edit();
    expect(await menu.submit()).toEqual({ operation: 'update', patch });
  },
);

it('resubmits a removal in its own form', async () => {
  const earlier = requestIn('rejected');
  const { target: site, name } = earlier;
  const getRequest = async () => ({
    ...earlier,
    intent: { operation: 'update', patch: removal },
  });
  await renderMenu(
    { ...cluster, target: site, name },
    { answers: { ...answers, getRequest }, path: '/?resubmit=r1' },
  );
  expect(await screen.findByLabelText('n1.example.com')).toBeChecked();
});

it('adopts from Hiera files and a kubeconfig, and adds no value of its own', async () => {
  const hiera = { 'k8s::version': '1.31.6', 'k8s::uid': 900 };
  const importText = async () =>
    importOf({ hosts: [{ name: '', role: 'server' }], hiera });
  const listTargets = async () => [target('site', { provider: 'puppet' })];
  const menu = await renderMenu(
    {},
    {
      answers: { ...answers, listTargets, importText },
      ui: () => <AdoptFromFileButtons />,
    },
  );
  await press('Adopt from Hiera files');
  await fill('Name', 'legacy');
  await user.upload(input('State file'), fileOf('config', 'kind: Config'));
  await press('Import Hiera files');
  await user.upload(
    input('File to import'),
    fileOf('controller.yaml', 'k8s::role: server'),
  );
  await screen.findByText('Host: unnamed');
  await fill('Full name', 'cp1.example.com');
  expect(await menu.submit()).toMatchObject({
    operation: 'adopt',
    stateFile: 'kind: Config',
  });
  expect(menu.api.createRequest.mock.lastCall![0].spec).toEqual({
    hosts: [{ name: 'cp1.example.com', role: 'server' }],
    hiera,
  });
});

import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  clusters,
  pageOf,
  targets,
  yes,
} from '../__testUtils__/clusterFixtures';
import { renderPortal } from '../__testUtils__/renderPortal';
import { plan, requestIn } from '../__testUtils__/requestFixtures';

const withRke = {
  '/clusters': pageOf([clusters.healthy]),
  '/targets': {
    items: [targets.real, { ...targets.real, name: 'cloud', provider: 'rke' }],
  },
};

// jsdom's files cannot be read as text.
const fileOf = (text: string) =>
  Object.assign(new File([text], 'own'), { text: async () => text });

it('offers the form of each provider that has a target', async () => {
  renderPortal('/clusters', withRke);
  await userEvent.click(await screen.findByText('Request a cluster'));
  const entries = await screen.findAllByRole('menuitem');
  expect(entries.map(entry => entry.getAttribute('href')).sort()).toEqual([
    '/create/default/cluster-gardener-create',
    '/create/default/cluster-rke-create',
  ]);
});

it('plans an adoption with each state file that is chosen, and refuses an empty one', async () => {
  const { posts } = renderPortal('/clusters', { ...withRke, '/plans': plan });
  await userEvent.click(await screen.findByText('Adopt from a state file'));
  await userEvent.click(await screen.findByLabelText('Name'));
  await userEvent.paste('legacy');
  for (const stateFile of ['{"first":1}', '{"second":2}']) {
    await userEvent.upload(
      screen.getByLabelText('State file'),
      fileOf(stateFile),
    );
    await waitFor(() =>
      expect(posts.at(-1)?.body).toMatchObject({
        operation: 'adopt',
        target: 'cloud',
        name: 'legacy',
        stateFile,
      }),
    );
  }
  await userEvent.upload(screen.getByLabelText('State file'), fileOf(' '));
  expect(await screen.findByText('own is empty.')).toBeVisible();
  expect(
    screen.getByText('Choose cluster.rkestate').closest('button'),
  ).toHaveAccessibleDescription(/own is empty/);
});

it('resubmits a rejected adoption with its answers, and asks for the file again', async () => {
  const intent = {
    operation: 'adopt' as const,
    target: 'cloud',
    name: 'legacy',
    owner: 'group:default/team-a',
    environment: 'production' as const,
  };
  const { operation, target, name } = intent;
  const request = requestIn('rejected', {
    provider: 'rke',
    operation,
    target,
    name,
    intent,
    reason: 'Ours',
  });
  const { posts } = renderPortal('/cluster-requests/r1', {
    ...withRke,
    '/requests/r1': request,
    '/plans': plan,
  });
  await userEvent.click(await screen.findByText('Edit and resubmit'));
  expect(
    await screen.findByLabelText('Reason', { selector: 'textarea' }),
  ).toHaveValue('Ours');
  await userEvent.upload(screen.getByLabelText('State file'), fileOf('{}'));
  await waitFor(() =>
    expect(posts.at(-1)?.body).toEqual({ ...intent, stateFile: '{}' }),
  );
});

it('shows a wait for a person as their move, and takes the kubeconfig', async () => {
  const message = 'Deploy the cluster, then attach its kubeconfig.';
  const steps = [
    { id: 'a', title: 'Commit', state: 'succeeded' as const, log: [] },
  ];
  const { posts } = renderPortal('/cluster-requests/r1', {
    '/requests/r1': requestIn('converging', {
      message,
      waitsFor: 'person',
      steps,
    }),
    '/clusters/north/shop': {
      ...clusters.healthy,
      status: { ...clusters.healthy.status, awaitsKubeconfig: true },
      can: { ...clusters.healthy.can, attach: yes },
    },
    '/clusters/north/shop/attached-kubeconfig': { server: 'https://shop.test' },
  });
  expect(await screen.findByText('Waiting for a person')).toBeVisible();
  expect(screen.getByText(message)).toBeVisible();
  expect(screen.queryByText(/goes on by itself/)).toBeNull();

  await userEvent.upload(
    await screen.findByLabelText('Kubeconfig'),
    fileOf('kind: Config'),
  );
  await screen.findByText(/reads the nodes from https:\/\/shop\.test/);
  expect(posts.map(({ body }) => body)).toEqual([
    { kubeconfig: 'kind: Config' },
  ]);
});

it('takes no kubeconfig while the review is still to be merged', async () => {
  const message = 'Review and merge slipway/shop.';
  const steps = [
    { id: 'a', title: 'Commit', state: 'succeeded' as const, log: [] },
  ];
  renderPortal('/cluster-requests/r1', {
    '/requests/r1': requestIn('converging', {
      message,
      waitsFor: 'person',
      steps,
    }),
    '/clusters/north/shop': {
      ...clusters.healthy,
      can: { ...clusters.healthy.can, attach: yes },
    },
  });
  await screen.findByText('Cluster status');
  expect(screen.getByText('Waiting for a person')).toBeVisible();
  expect(screen.queryByText('Attach a kubeconfig')).toBeNull();
});

import { QueryClient } from '@tanstack/react-query';
import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  clusters,
  exported,
  hoursAgo,
  outlook,
} from '../../__testUtils__/clusterFixtures';
import { refusal, renderPortal } from '../../__testUtils__/renderPortal';
import { plan } from '../../__testUtils__/requestFixtures';
import { saveFile } from '../../ui/saveFile';

// jsdom has no downloads. The browser tests make real ones.
jest.mock('../../ui/saveFile');
afterEach(() => jest.clearAllMocks());

const path = '/clusters/north/shop';
const open = (cluster: object, more = {}) =>
  renderPortal(path, { [path]: cluster, '/plans': plan, ...more });
const section = (name: string) => screen.findByRole('region', { name });
const press = async (text: string) =>
  userEvent.click(await screen.findByText(text));

describe('what needs the owner', () => {
  it.each([
    {
      name: 'drift',
      cluster: clusters.drifted,
      region: 'Drift',
      text: /changed outside Slipway.*spec.workers\[general\].maximum49/,
    },
    {
      name: 'a host that has not joined, before those that have',
      cluster: {
        ...clusters.healthy,
        status: {
          ...clusters.healthy.status,
          hosts: [
            {
              name: 'cp1.test',
              role: 'server',
              state: 'ready',
              note: '1.31.6',
            },
            { name: 'n1.test', role: 'node', state: 'waiting' },
          ],
        },
      },
      region: 'Hosts',
      text: /Not joinedn1\.testNodeReadycp1\.testServer · 1\.31\.6/,
    },
    {
      name: 'an end date',
      cluster: clusters.endingLater,
      region: 'Status',
      text: /To be deleted on .*in 20 days.*That is its end date/,
    },
    {
      name: 'a deletion put off by the notice',
      cluster: clusters.overdue,
      region: 'Status',
      text: /To be deleted on .*in 3 days.*full notice/,
    },
    {
      name: 'a missing cluster',
      cluster: clusters.missing,
      region: 'Status',
      text: /gone from its target.*Next move: the owner, team-a/,
    },
  ])('explains $name', async ({ cluster, region, text }) => {
    open(cluster);
    expect(await section(region)).toHaveTextContent(text);
  });

  it.each([
    {
      button: 'Keep it',
      cluster: clusters.drifted,
      intent: { operation: 'update', action: 'keep-drift' },
    },
    {
      button: 'Put it back',
      cluster: clusters.drifted,
      intent: {
        operation: 'update',
        patch: { spec: { workers: [{ name: 'general', maximum: 4 }] } },
      },
    },
    {
      button: 'Ask for a retry',
      cluster: clusters.failed,
      intent: { operation: 'operate', action: 'retry' },
    },
    {
      button: 'Clear it from the inventory',
      cluster: clusters.missing,
      intent: { operation: 'delete' },
    },
  ])('"$button" plans its request', async ({ button, cluster, intent }) => {
    const retry = {
      id: 'retry',
      title: 'Retry',
      description: '',
      allowed: true,
    };
    const portal = open(cluster, {
      [`${path}/outlook`]: { ...outlook, actions: [retry] },
    });
    await press(button);
    await waitFor(() =>
      expect(portal.posts).toEqual([
        { path: '/plans', body: { target: 'north', name: 'shop', ...intent } },
      ]),
    );
  });

  it('opens the end date form for more time', async () => {
    open(clusters.endingSoon);
    await press('Ask for more time');
    expect(await screen.findByRole('dialog')).toHaveTextContent(/end date/);
  });

  it('tells others why they can do nothing', async () => {
    open(clusters.foreign);
    for (const [label, reason] of [
      ['Keep it or put it back', 'Only members of team-a can ask.'],
      ['Download kubeconfig', 'Only members of team-a can download.'],
    ]) {
      const button = (await screen.findByText(label)).closest('button');
      expect(button).toBeDisabled();
      expect(button).toHaveAccessibleDescription(reason);
    }
  });
});

describe('access', () => {
  const access = { kubeconfig: 'token: s3cret', expiresAt: hoursAgo(-1) };

  it('saves the chosen kubeconfig, names it in the first commands, and keeps no copy', async () => {
    const mounted = jest.spyOn(QueryClient.prototype, 'mount');
    const portal = open(clusters.healthy, { [`${path}/kubeconfig`]: access });
    await userEvent.click(await screen.findByRole('button', { name: /Role/ }));
    await userEvent.click(screen.getByRole('option', { name: 'Viewer' }));
    await press('Download kubeconfig');
    const commands = await screen.findByLabelText('the first commands');

    expect(portal.posts[0].body).toEqual({
      role: 'viewer',
      expirationSeconds: 3600,
    });
    const [[fileName, content]] = jest.mocked(saveFile).mock.calls;
    expect(content).toBe(access.kubeconfig);
    expect(commands).toHaveTextContent(`KUBECONFIG=~/Downloads/${fileName}`);

    const [cache] = mounted.mock.contexts as QueryClient[];
    const kept = JSON.stringify(
      [
        ...cache.getMutationCache().getAll(),
        ...cache.getQueryCache().getAll(),
      ].map(entry => entry.state),
    );
    expect(kept).toContain(fileName);
    expect(kept + document.body.innerHTML).not.toContain('s3cret');
  });

  it('gives the cause of a refusal, and saves nothing', async () => {
    open(clusters.healthy, {
      [`${path}/kubeconfig`]: refusal(409, 'It has no address yet.'),
    });
    await press('Download kubeconfig');
    expect(await screen.findByText('It has no address yet.')).toBeVisible();
    expect(saveFile).not.toHaveBeenCalled();
  });
});

it('exports the files of each format, also of a missing cluster', async () => {
  open(clusters.missing, { [`${path}/export`]: exported });
  await press('main.tf');
  expect(await section('Export')).toHaveTextContent(
    /YAML.*kind: Shoot.*Terraform.*import {}/,
  );
  await press('Download main.tf');
  expect(saveFile).toHaveBeenCalledWith('main.tf', 'import {}\n');
});

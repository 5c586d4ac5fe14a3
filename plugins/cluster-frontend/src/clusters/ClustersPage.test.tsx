import { signalChannels } from '@slipway/plugin-cluster-common';
import { act, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  clusters,
  no,
  pageOf,
  profile,
  targets,
} from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';

const rowOf = async (name: string) =>
  (await screen.findByText(name)).closest('tr');

afterEach(() => jest.useRealTimers());

describe('the Clusters page', () => {
  it('names what is loading', async () => {
    renderPortal('/clusters', { '/clusters': never });
    expect(await screen.findByText('Loading clusters…')).toBeVisible();
  });

  it('offers the form when there are no clusters', async () => {
    renderPortal('/clusters', { '/clusters': pageOf([]) });
    await screen.findByText('No clusters yet');
    expect(
      screen.getAllByRole('link', { name: 'Request a cluster' })[1],
    ).toHaveAttribute('href', '/create/default/cluster-gardener-create');
  });

  it('says why a cluster may not be requested', async () => {
    const can = { ...profile.can, request: no('Auditors only read.') };
    renderPortal('/clusters', {
      '/me': { ...profile, can },
      '/clusters': pageOf([clusters.healthy]),
    });
    await screen.findByText('Auditors only read.');
    expect(
      screen.getByText('Request a cluster').closest('button'),
    ).toBeDisabled();
  });

  it('offers to clear filters that match nothing', async () => {
    const portal = renderPortal('/clusters?q=zzz', {
      '/clusters': query => pageOf(query.has('q') ? [] : [clusters.healthy]),
    });
    await userEvent.click(await screen.findByText('Clear filters'));
    expect(await rowOf('shop')).toBeVisible();
    expect(screen.getByRole('searchbox')).toHaveValue('');
    expect(portal.search()).toBe('');
  });

  it('shows a failed fetch as a failure, and can try again', async () => {
    const portal = renderPortal('/clusters', {
      '/clusters': refusal(500, 'The database is locked.'),
    });
    expect(await screen.findByRole('alert')).toHaveTextContent(
      'Could not load clustersThe database is locked.',
    );
    expect(screen.queryByText('No clusters yet')).toBeNull();

    portal.answers['/clusters'] = pageOf([clusters.healthy]);
    await userEvent.click(screen.getByText('Try again'));
    expect(await rowOf('shop')).toBeVisible();
  });

  it('tells managed from discovered, and a sandbox from a real target', async () => {
    renderPortal('/clusters', {
      '/clusters': pageOf([clusters.healthy, clusters.discovered]),
    });
    await screen.findByText('Sandbox');
    expect(await rowOf('legacy')).toHaveTextContent(/Discovered.*playSandbox/);
    expect(await rowOf('shop')).toHaveTextContent(
      /Managed.*ReadyHealthynorth1\.31\.22–4team-a/,
    );
  });

  it.each([
    { name: 'drift', cluster: clusters.drifted, marks: 'Drifted' },
    {
      name: 'a near end date',
      cluster: clusters.endingSoon,
      marks: 'Ends in 2 days',
    },
    {
      name: 'an end date that has passed',
      cluster: clusters.overdue,
      marks: 'Past its end date',
    },
    {
      name: 'no end date that is far off',
      cluster: clusters.endingLater,
      marks: '',
    },
  ])('marks $name', async ({ cluster, marks }) => {
    renderPortal('/clusters', { '/clusters': pageOf([cluster]) });
    expect(await rowOf('shop')).toHaveTextContent(`Healthy${marks}north`);
  });

  it('dates the status of a target that cannot be seen', async () => {
    renderPortal('/clusters', {
      '/targets': { items: [targets.unobserved] },
      '/clusters': pageOf([clusters.unobserved]),
    });
    expect(await screen.findByText('The token has expired.')).toBeVisible();
    expect(await rowOf('shop')).toHaveTextContent(
      'UnknownLast seen ready and healthy, 3 hours ago',
    );
  });

  it('sends the filters of its URL to the server, less values that do not exist', async () => {
    const list = jest.fn((_query: URLSearchParams) =>
      pageOf([clusters.healthy]),
    );
    renderPortal(
      '/clusters?q=+sh&target=north&owner=group:default/b&health=degraded&phase=nonsense',
      { '/clusters': list },
    );
    await rowOf('shop');
    expect(Object.fromEntries(list.mock.calls[0][0])).toEqual({
      q: 'sh',
      target: 'north',
      owner: 'group:default/b',
      health: 'degraded',
      limit: '20',
    });
  });

  it('keeps a search and a filter in the URL, from the first page', async () => {
    const portal = renderPortal('/clusters?cursor=c1', {
      '/clusters': pageOf([clusters.healthy]),
    });
    await userEvent.type(await screen.findByRole('searchbox'), 'sho');
    await waitFor(() => expect(portal.search()).toBe('?q=sho'));
    await userEvent.click(screen.getByRole('button', { name: /Health/ }));
    await userEvent.click(screen.getByRole('option', { name: 'Degraded' }));
    await waitFor(() => expect(portal.search()).toBe('?q=sho&health=degraded'));
  });

  it('pages forwards, and back from a link to a later page', async () => {
    const portal = renderPortal('/clusters?cursor=c1', {
      '/clusters': query =>
        query.get('cursor') === 'c1'
          ? pageOf([clusters.healthy], {
              totalItems: 41,
              pageInfo: { nextCursor: 'c2' },
            })
          : pageOf([clusters.discovered], { totalItems: 41 }),
    });
    await userEvent.click(await screen.findByRole('button', { name: /Next/ }));
    await rowOf('legacy');
    expect(portal.search()).toBe('?cursor=c1&cursor=c2');
    await userEvent.click(screen.getByRole('button', { name: /Previous/ }));
    await rowOf('shop');
    expect(portal.search()).toBe('?cursor=c1');
  });

  it('updates a row in place on a signal', async () => {
    const portal = renderPortal('/clusters', {
      '/clusters': pageOf([clusters.creating]),
    });
    const row = await rowOf('shop');
    expect(row).toHaveTextContent('Creating 40%');

    const list = jest.fn(() => pageOf([clusters.healthy]));
    portal.answers['/clusters'] = list;
    await portal.signal(signalChannels.clusters);
    expect(list).toHaveBeenCalledTimes(1);
    await waitFor(() => expect(row).toHaveTextContent('Healthy'));
    expect(row).toBeInTheDocument();
  });

  it('polls in an app without signals', async () => {
    jest.useFakeTimers({ advanceTimers: true });
    const portal = renderPortal(
      '/clusters',
      { '/clusters': pageOf([clusters.creating]) },
      { signals: false },
    );
    await screen.findByText('Creating 40%');
    portal.answers['/clusters'] = pageOf([clusters.healthy]);
    await act(() => jest.advanceTimersByTimeAsync(10_000));
    expect(
      await screen.findByText('Ready', { selector: 'td span' }),
    ).toBeVisible();
  });

  it('keeps its rows, and says how old they are, when a refresh fails', async () => {
    const portal = renderPortal('/clusters', {
      '/clusters': pageOf([clusters.healthy]),
    });
    const row = await rowOf('shop');
    portal.answers['/clusters'] = () =>
      Promise.reject(new TypeError('Failed to fetch'));
    await portal.signal(signalChannels.clusters);
    expect(await screen.findByRole('alert')).toHaveTextContent(
      /cannot be reached.*loaded just now/,
    );
    expect(row).toBeInTheDocument();
  });
});

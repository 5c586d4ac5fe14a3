import {
  clusterFilterSchema,
  signalChannels,
} from '@slipway/plugin-cluster-common';
import {
  act,
  fireEvent,
  screen,
  waitFor,
  within,
} from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  clusters,
  no,
  pageOf,
  profile,
  targets,
} from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { saveFile } from '../ui/saveFile';

jest.mock('../ui/saveFile');

const rowOf = async (name: string) =>
  (await screen.findByText(name)).closest('tr');

const named = (...names: string[]) =>
  pageOf(names.map(name => ({ ...clusters.healthy, name })));
const shown = () =>
  [...document.querySelectorAll('tbody a')].map(link => link.textContent);

afterEach(() => {
  jest.useRealTimers();
  jest.restoreAllMocks();
});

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
    expect(screen.getByLabelText('Search by name')).toHaveValue('');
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
    await userEvent.type(await screen.findByLabelText('Search by name'), 'sho');
    await waitFor(() => expect(portal.search()).toBe('?q=sho'));
    await userEvent.click(screen.getByRole('button', { name: /Health/ }));
    await userEvent.click(screen.getByRole('option', { name: 'Degraded' }));
    await waitFor(() => expect(portal.search()).toBe('?q=sho&health=degraded'));
  });

  // Keyed by the schema, so that a new filter fails here until the page shows it.
  const examples = {
    q: ['sh', 'Search by name', 'sh'],
    target: ['south', 'Target', 'south'],
    provider: ['gardener', 'Provider', 'Gardener'],
    owner: ['group:default/b', 'Owner', 'b'],
    environment: ['staging', 'Environment', 'Staging'],
    health: ['degraded', 'Health', 'Degraded'],
    phase: ['failed', 'Phase', 'Failed'],
    version: ['1.33', 'Version', '1.33'],
    managed: ['false', 'Management', 'Discovered'],
    drifted: ['true', 'Drift', 'Drifted'],
    expiresInDays: ['14', 'End date', 'Ends within 14 days'],
  };
  const everyFilter = Object.fromEntries(
    Object.keys(clusterFilterSchema.shape).map(key => [key, examples[key][0]]),
  );

  it('shows each filter of a link, and removes it alone', async () => {
    const left = new URLSearchParams(everyFilter);
    const portal = renderPortal(`/clusters?${left}`, {
      '/clusters': pageOf([]),
    });
    const filters = within(await screen.findByRole('search'));
    for (const [key, [, label, text]] of Object.entries(examples)) {
      const control = filters.getByLabelText(label, {
        selector: 'input, button',
      }) as HTMLInputElement;
      expect(control.value || control.textContent).toBe(text);
      if (control.tagName === 'INPUT') {
        await userEvent.clear(control);
      } else {
        await userEvent.click(control);
        await userEvent.keyboard('{Home}{Enter}');
      }
      left.delete(key);
      await waitFor(() =>
        expect(`${new URLSearchParams(portal.search())}`).toBe(`${left}`),
      );
    }
  });

  it('exports what the filter matches and starts a campaign on it, from any page', async () => {
    const query = { ...everyFilter, sort: 'version', order: 'desc' };
    const csv = jest.fn((_query: URLSearchParams) => new Response('name'));
    renderPortal(`/clusters?${new URLSearchParams(query)}&cursor=c1`, {
      '/clusters': named('a'),
      '/clusters.csv': csv,
    });
    await userEvent.click(await screen.findByText('Export CSV'));
    await waitFor(() => expect(saveFile).toHaveBeenCalledTimes(1));
    expect(Object.fromEntries(csv.mock.calls[0][0])).toEqual(query);

    const link = new URL(
      screen.getByText('Start a campaign').closest('a').href,
    );
    expect(link.pathname).toBe('/cluster-campaigns/new');
    expect(Object.fromEntries(link.searchParams)).toEqual({
      ...everyFilter,
      change: 'adopt',
    });
  });

  it('sorts by a heading or a choice, from the first page, and keeps the order when filters go', async () => {
    const portal = renderPortal('/clusters?q=a&cursor=c1', {
      '/clusters': query =>
        query.has('order') ? named('b', 'a') : named('a', 'b'),
    });
    const heading = await screen.findByText('Status');
    await userEvent.click(heading);
    await waitFor(() => expect(portal.search()).toBe('?q=a&sort=health'));
    await userEvent.click(heading);
    await waitFor(() => expect(shown()).toEqual(['b', 'a']));
    expect(heading.closest('th')).toHaveAttribute('aria-sort', 'descending');

    await userEvent.click(screen.getByText('Clear filters'));
    await waitFor(() =>
      expect(portal.search()).toBe('?sort=health&order=desc'),
    );
    await userEvent.click(
      screen.getByText('Healthiest first', { selector: 'button *' }),
    );
    await userEvent.keyboard('{Home}{Enter}');
    await waitFor(() => expect(portal.search()).toBe(''));
  });

  it('leads back from a page that has become empty', async () => {
    renderPortal('/clusters?health=degraded&cursor=c1', {
      '/clusters': query => (query.has('cursor') ? named() : named('a')),
    });
    await userEvent.click(await screen.findByText('Previous page'));
    expect(await rowOf('a')).toBeVisible();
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

  it.each([
    { reader: 'the pointer', enter: userEvent.hover, leave: userEvent.unhover },
    {
      reader: 'the focus',
      enter: async row => act(() => row.focus()),
      leave: () => userEvent.click(screen.getByLabelText('Search by name')),
    },
  ])(
    'keeps rows in place and current while $reader is on them',
    async ({ enter, leave }) => {
      const portal = renderPortal('/clusters', {
        '/clusters': named('a', 'b'),
      });
      const row = await rowOf('a');
      await enter(row);
      portal.answers['/clusters'] = pageOf([
        { ...clusters.creating, name: 'b' },
        { ...clusters.healthy, name: 'c' },
      ]);
      await portal.signal(signalChannels.clusters);
      await screen.findByText('Creating 40%');
      expect(shown()).toEqual(['a', 'b']);
      expect(row).toHaveTextContent('No longer on this page');
      expect(row).not.toHaveTextContent('Healthy');

      await leave(row);
      await waitFor(() => expect(shown()).toEqual(['b', 'c']));
    },
  );

  it('fetches nothing while its tab is hidden, and catches up when it is shown', async () => {
    jest.useFakeTimers({ advanceTimers: true });
    const portal = renderPortal('/clusters', { '/clusters': named('a') });
    await rowOf('a');
    const list = jest.fn(() => named('b'));
    portal.answers['/clusters'] = list;
    const visibility = jest.spyOn(document, 'visibilityState', 'get');

    visibility.mockReturnValue('hidden');
    await portal.signal(signalChannels.clusters);
    await act(() => jest.advanceTimersByTimeAsync(60_000));
    expect(list).not.toHaveBeenCalled();

    visibility.mockReturnValue('visible');
    fireEvent(document, new Event('visibilitychange', { bubbles: true }));
    await act(() => jest.advanceTimersByTimeAsync(100));
    expect(list).toHaveBeenCalledTimes(1);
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

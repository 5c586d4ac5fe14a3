import { type Overview, signalChannels } from '@slipway/plugin-cluster-common';
import { act, screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { pageOf } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';

const team = (name: string) => `group:default/${name}`;
const inDays = (days: number) =>
  new Date(Date.now() + days * 86_400_000).toISOString();
const gardener = (version: string, clusters: number, support: any) => ({
  provider: 'gardener',
  minor: version.slice(0, 4),
  version,
  clusters,
  support,
});
const cost = (name: string, monthly: number, more = {}) => ({
  owner: team(name),
  clusters: 2,
  monthly,
  uncounted: 0,
  ...more,
});

const fleet: Overview = {
  total: 10_000,
  health: [
    { environment: 'production', health: 'unhealthy', clusters: 1 },
    { environment: 'production', health: 'healthy', clusters: 8997 },
    { environment: 'development', health: 'unhealthy', clusters: 1002 },
  ],
  failed: 4,
  missing: 0,
  releases: [
    gardener('1.31.9', 90, { state: 'ended', endsAt: inDays(-3) }),
    gardener('1.33.1', 900, { state: 'ending', endsAt: inDays(12) }),
    gardener('1.33.2', 9000, { state: 'supported' }),
  ],
  currency: 'EUR',
  costs: [
    cost('a', 9000, { budget: { used: 9000, limit: 12_000 } }),
    cost('b', 800, { budget: { used: 100, limit: 400, targets: ['east'] } }),
    ...['c', 'd', 'e'].map(name => cost(name, 700)),
    cost('small', 500, { budget: { used: 500, limit: 0 } }),
    cost('unpriced', 0, { uncounted: 2 }),
  ],
  expiring: [1, 7, 30].map(days => ({ days, clusters: days * 2 })),
  drifted: [{ owner: team('a'), clusters: 5 }],
  waitingRequests: 3,
};

const open = (overview: object) =>
  renderPortal('/cluster-overview', {
    '/overview': overview,
    '/campaigns': pageOf([], { totalItems: 1 }),
    '/clusters': pageOf([]),
  });

/** What each link says, and where it leads. */
const linksIn = (element: HTMLElement) =>
  within(element)
    .getAllByRole('link')
    .map(link => [
      (link.getAttribute('aria-label') ?? link.textContent!).trim(),
      decodeURIComponent(link.getAttribute('href')!).replace('/clusters?', ''),
    ]);
const chart = (name: string) => screen.getByRole('region', { name });

afterEach(() => jest.useRealTimers());

describe('the Overview page', () => {
  it('names what is loading', async () => {
    open(never);
    expect(await screen.findByText('Loading the overview…')).toBeVisible();
  });

  it('shows a failure as one, and an empty fleet as empty', async () => {
    const portal = open(refusal(500, 'The database is locked.'));
    expect(await screen.findByRole('alert')).toHaveTextContent(
      'Could not load the overviewThe database is locked.',
    );
    portal.answers['/overview'] = { ...fleet, total: 0 };
    await userEvent.click(screen.getByText('Try again'));
    expect(await screen.findByText('No clusters yet')).toBeVisible();
    expect(screen.queryByText('Health')).toBeNull();
  });

  it('says each figure in words, and links it to its list', async () => {
    const portal = open(fleet);
    await screen.findByText('10,000 clusters at a glance');
    await screen.findByRole('link', { name: '1 Campaigns to review' });

    expect(linksIn(screen.getByLabelText('What needs attention'))).toEqual([
      ['3 Requests to review', '/cluster-requests?view=waiting'],
      ['1 Campaigns to review', '/cluster-campaigns?view=waiting'],
      ['1,003 Unhealthy', 'health=unhealthy'],
      ['4 Failed', 'phase=failed'],
      ['0 Missing', 'phase=missing'],
      ['5 Drifted', 'drifted=true'],
    ]);
    expect(linksIn(chart('Health')).slice(0, 7)).toEqual([
      ['8,997 Healthy', 'health=healthy'],
      ['0 Degraded', 'health=degraded'],
      ['1,003 Unhealthy', 'health=unhealthy'],
      ['0 Unknown', 'health=unknown'],
      ['Production', 'environment=production'],
      [
        'Healthy in production: 8,997 clusters',
        'environment=production&health=healthy',
      ],
      [
        'Unhealthy in production: 1 cluster',
        'environment=production&health=unhealthy',
      ],
    ]);
    expect(linksIn(chart('End dates'))).toEqual([
      ['Within a day 2', 'expiresInDays=1'],
      ['Within 7 days 14', 'expiresInDays=7'],
      ['Within 30 days 60', 'expiresInDays=30'],
    ]);
    expect(linksIn(chart('Drift by owner'))).toEqual([
      ['a 5', 'owner=group:default/a&drifted=true'],
    ]);

    const versions = chart('Versions and their support');
    expect(versions).toHaveTextContent(
      '1.3190Ended 3 days ago 1.339,900Ends in 12 days for some' +
        'Leaves out 10 clusters with no known version.',
    );
    expect(linksIn(versions).slice(2)).toEqual([
      ['1.33', 'version=1.33'],
      [
        'Gardener 1.33.1, 900 clusters. Support: ends in 12 days',
        'provider=gardener&version=1.33.1',
      ],
      [
        'Gardener 1.33.2, 9,000 clusters. Support: supported',
        'provider=gardener&version=1.33.2',
      ],
    ]);

    const costs = chart('Monthly cost by owner');
    expect(costs).not.toHaveTextContent('unpriced');
    await userEvent.click(within(costs).getByText('Show all 7 owners'));
    expect(linksIn(costs).map(([words]) => words)).toEqual([
      'small €500 2 clusters €500 over €0',
      'a €9,000 2 clusters 75% of €12,000',
      'b €800 2 clusters 25% of €400 on some targets',
      'c €700 2 clusters',
      'd €700 2 clusters',
      'e €700 2 clusters',
      'unpriced Unknown 2 clusters (2 unpriced)',
    ]);

    act(() => within(costs).getAllByRole('link')[0].focus());
    await userEvent.keyboard('{Enter}');
    await screen.findByText('No clusters match');
    expect(decodeURIComponent(portal.search())).toBe(
      '?owner=group:default/small&managed=true',
    );
  });

  it('follows no signal, and asks less and less often about a slow target', async () => {
    jest.useFakeTimers({ advanceTimers: true });
    const answer = jest.fn(() => ({
      ...fleet,
      releases: [gardener('1.33.2', 1, { state: 'pending' })],
    }));
    const portal = open(answer);
    await screen.findByText('Checking');
    const asksIn = async (seconds: number) => {
      answer.mockClear();
      for (let second = 0; second < seconds; second++) {
        await portal.signal(signalChannels.clusters);
        await act(() => jest.advanceTimersByTimeAsync(1000));
      }
      return answer.mock.calls.length;
    };
    expect(await asksIn(60)).toBeGreaterThan(2);
    expect([1, 2]).toContain(await asksIn(45));
  });
});

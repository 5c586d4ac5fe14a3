import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { no, pageOf, profile } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import {
  cost,
  emergency,
  requestIn,
  scalingIn,
} from '../__testUtils__/requestFixtures';

const namedAfterView = (query: URLSearchParams) =>
  pageOf(
    query.get('view') === 'flagged'
      ? []
      : [requestIn('pending', { name: `${query.get('view')}` })],
  );

describe('the Requests page', () => {
  it.each([
    {
      name: 'is loading',
      search: '',
      answer: never,
      text: 'Loading requests…',
    },
    {
      name: 'cannot be loaded',
      search: '',
      answer: refusal(500, 'No.'),
      text: 'Could not load requests',
    },
    {
      name: 'has nothing to approve',
      search: '?view=waiting',
      answer: pageOf([]),
      text: 'No request is waiting for you',
    },
    {
      name: 'has none of your own',
      search: '?view=mine',
      answer: pageOf([]),
      text: 'You have made no requests',
    },
    {
      name: 'is empty',
      search: '?view=all',
      answer: pageOf([]),
      text: 'No requests yet',
    },
    {
      name: 'ends before this page',
      search: '?cursor=c1',
      answer: pageOf([]),
      text: 'No more requests',
    },
  ])('says when the list $name', async ({ search, answer, text }) => {
    renderPortal(`/cluster-requests${search}`, { '/requests': answer });
    expect(await screen.findByText(text)).toBeInTheDocument();
  });

  it.each([
    { who: 'an approver', approver: true, view: 'waiting' },
    { who: 'a developer', approver: false, view: 'mine' },
  ])('opens on $view for $who', async ({ approver, view }) => {
    renderPortal('/cluster-requests', {
      '/me': { ...profile, approver },
      '/requests': namedAfterView,
    });
    const link = await screen.findByRole('link', { name: `Create ${view}` });
    expect(link).toHaveAttribute('href', '/cluster-requests/r1');
    expect(screen.queryByText(/second person/)).toBeNull();
  });

  it('shows the inbox in the order given, with the risks of each request, below the unreviewed emergencies', async () => {
    const lists: Record<string, object> = {
      waiting: pageOf([
        requestIn('pending', {
          name: 'zoo',
          operation: 'delete',
          environment: 'production',
          disruption: 'destructive',
        }),
        scalingIn('pending', { id: 'r2', cost }),
      ]),
      flagged: pageOf(
        [scalingIn('succeeded', { id: 'r3', name: 'pay', emergency })],
        { totalItems: 2 },
      ),
    };
    renderPortal('/cluster-requests', {
      '/me': { ...profile, approver: true },
      '/requests': query => lists[`${query.get('view')}`],
    });
    await screen.findByText('Delete zoo');
    expect(
      screen
        .getAllByRole('row')
        .slice(1)
        .map(row => row.textContent),
    ).toEqual([
      'Delete zoo in northLoad tests & 100% moreProductionDestructiveUnknown2 hours agoby developer',
      'Scale shop in northLets pool general grow.DevelopmentNo disruption€0 to +€4502 hours agoby developer',
    ]);
    expect(
      await screen.findByRole('tab', { name: 'Waiting for me (2)' }),
    ).toBeVisible();
    expect(
      await screen.findByText("2 emergencies await a second person's review"),
    ).toBeVisible();
    expect(screen.getByText('Scale pay')).toHaveAttribute(
      'href',
      '/cluster-requests/r3',
    );
  });

  it('does not pass over emergencies that it could not load', async () => {
    renderPortal('/cluster-requests', {
      '/me': { ...profile, approver: true },
      '/requests': query =>
        query.get('view') === 'flagged' ? refusal(500, 'No.')() : pageOf([]),
    });
    expect(
      await screen.findByText('Could not load unreviewed emergencies'),
    ).toBeVisible();
  });

  it('says why somebody cannot request a cluster', async () => {
    const request = no('Auditors only read.');
    renderPortal('/cluster-requests', {
      '/me': { ...profile, can: { ...profile.can, request } },
    });
    expect(
      await screen.findByRole('button', { name: 'Request a cluster' }),
    ).toHaveAccessibleDescription(request.reason);
  });

  it("shows one cluster's requests, with what each changes and disrupts", async () => {
    renderPortal('/cluster-requests?view=all&target=north&name=shop', {
      '/requests': query =>
        pageOf(
          query.get('name') === 'shop'
            ? [scalingIn('pending', { disruption: 'rolling' })]
            : [],
        ),
    });
    expect(
      (await screen.findByText('Scale shop')).closest('tr'),
    ).toHaveTextContent('RollingLets pool general grow.');
    await userEvent.click(screen.getByText('Show those of every cluster'));
    expect(await screen.findByText('You have made no requests')).toBeVisible();
  });

  it('keeps the chosen view in the URL', async () => {
    const portal = renderPortal('/cluster-requests', {
      '/requests': namedAfterView,
    });
    await userEvent.click(await screen.findByRole('tab', { name: 'All' }));
    await screen.findByText('Create all');
    expect(portal.search()).toBe('?view=all');
  });
});

import { screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { pageOf, profile } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { requestIn, scalingIn } from '../__testUtils__/requestFixtures';

const namedAfterView = (query: URLSearchParams) =>
  pageOf([requestIn('pending', { name: `${query.get('view')}` })]);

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
      text: 'Nothing is waiting for you',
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
    expect(link.closest('tr')).toHaveTextContent(
      /Awaiting approval.*developer.*2 hours ago/,
    );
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

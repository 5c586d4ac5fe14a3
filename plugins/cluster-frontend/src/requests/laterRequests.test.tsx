import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { clusters } from '../__testUtils__/clusterFixtures';
import { renderPortal } from '../__testUtils__/renderPortal';
import { plan, requestIn, scalingIn } from '../__testUtils__/requestFixtures';

const open = (request: object, cluster?: object) =>
  renderPortal('/cluster-requests/r1', {
    '/requests/r1': request,
    '/plans': plan,
    ...(cluster && { '/clusters/north/shop': cluster }),
  });

const skipped = { id: 'a', title: 'Mark', state: 'skipped' as const, log: [] };

describe('the page of a request for an existing cluster', () => {
  it.each([
    { state: 'pending', word: 'Waiting' },
    { state: 'cancelled', word: 'Not met' },
  ] as const)(
    'tells a met review from one that is $word',
    async ({ state, word }) => {
      const team = { groups: ['group:default/team-b'], votes: 1 };
      open(
        requestIn(state, {
          plan: { ...plan, reviews: [...plan.reviews, team] },
          unmetReviews: [team],
        }),
      );
      expect(
        await screen.findByRole('list', { name: 'Reviews' }),
      ).toHaveTextContent(
        `Met1 of 1 approval from platform${word}0 of 1 approval from team-b`,
      );
    },
  );

  it("links Slipway's own deletion to the approval that covers it", async () => {
    open(
      requestIn('succeeded', {
        operation: 'delete',
        requester: 'slipway',
        approvedIn: 'r0',
      }),
    );
    expect(await screen.findByText(/^Requested by Slipway/)).toBeVisible();
    expect(
      screen.getByText('the request that set the end date'),
    ).toHaveAttribute('href', '/cluster-requests/r0');
    expect(
      await screen.findByText('The cluster no longer exists.'),
    ).toBeVisible();
  });

  it.each([
    {
      name: 'is skipped',
      steps: [skipped, ...requestIn('pending').steps],
      text: /Skipped.*does not need this step/,
    },
    {
      name: 'is not needed at all',
      steps: [skipped],
      text: /Only Slipway's own records/,
    },
  ])('says when a step $name', async ({ steps, text }) => {
    open(scalingIn('pending', { steps }));
    expect(
      await screen.findByRole('region', { name: 'Steps' }),
    ).toHaveTextContent(text);
  });

  it.each([
    {
      state: 'converging',
      cluster: { ...clusters.healthy, openRequestId: 'r1' },
      replaces: 'r1',
    },
    { state: 'failed', cluster: clusters.healthy, replaces: undefined },
  ] as const)(
    'rolls back a change that is $state',
    async ({ state, cluster, replaces }) => {
      const portal = open(scalingIn(state), cluster);
      await userEvent.click(await screen.findByText('Roll back'));
      await waitFor(() => expect(portal.posts).toHaveLength(1));
      expect(portal.posts[0].body).toEqual({
        operation: 'update',
        target: 'north',
        name: 'shop',
        patch: { spec: { workers: [{ name: 'general', maximum: 4 }] } },
        replaces,
      });
      expect(screen.queryAllByRole('checkbox', { checked: true })).toHaveLength(
        replaces ? 1 : 0,
      );
    },
  );

  it("resubmits on the cluster's page, and has nothing to roll back after a rejection", async () => {
    open(scalingIn('rejected'), clusters.healthy);
    expect(
      await screen.findByRole('link', { name: 'Edit and resubmit' }),
    ).toHaveAttribute('href', '/clusters/north/shop?resubmit=r1');
    expect(screen.queryByText('Roll back')).toBeNull();
  });

  it('offers neither once the cluster is gone', async () => {
    open(scalingIn('failed'));
    await screen.findByText('See its history');
    expect(screen.queryByText(/^(Roll back|Edit and resubmit)$/)).toBeNull();
  });
});

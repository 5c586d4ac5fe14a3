import { signalChannels } from '@slipway/plugin-cluster-common';
import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { clusters, hoursAgo, no, yes } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { plan, requestIn } from '../__testUtils__/requestFixtures';

const open = (answer: object, more = {}) =>
  renderPortal('/cluster-requests/r1', { '/requests/r1': answer, ...more });
const button = (name: string) => screen.findByRole('button', { name });
const section = (name: string) => screen.findByRole('region', { name });
const press = async (name: string) => userEvent.click(await button(name));

const toDecide = requestIn('pending', {
  can: { approve: yes, reject: yes, cancel: yes },
});

describe('the request page', () => {
  it.each([
    { name: 'is loading', answer: never, text: 'Loading the request…' },
    {
      name: 'does not exist',
      answer: refusal(404, 'No.'),
      text: 'Request not found',
    },
    {
      name: 'cannot be loaded',
      answer: refusal(500, 'No.'),
      text: 'Could not load the request',
    },
    {
      name: 'needs a new sign-in',
      answer: refusal(401, 'No.'),
      text: /no longer signed in/,
    },
  ])('says when the request $name', async ({ answer, text }) => {
    open(answer);
    expect(await screen.findByText(text)).toBeVisible();
  });

  it.each([
    {
      state: 'pending',
      word: 'Awaiting approval',
      actions: ['Approve', 'Reject', 'Cancel request'],
      resubmit: false,
    },
    {
      state: 'approved',
      word: 'Approved',
      actions: ['Cancel request'],
      resubmit: false,
    },
    {
      state: 'running',
      word: 'Running',
      actions: ['Cancel request'],
      resubmit: false,
    },
    {
      state: 'converging',
      word: 'Converging',
      actions: ['Cancel request'],
      resubmit: false,
    },
    { state: 'succeeded', word: 'Succeeded', actions: [], resubmit: false },
    {
      state: 'failed',
      word: 'Failed',
      actions: ['Retry', 'Request deletion'],
      resubmit: true,
    },
    { state: 'expired', word: 'Expired', actions: [], resubmit: true },
    { state: 'rejected', word: 'Rejected', actions: [], resubmit: true },
    { state: 'cancelled', word: 'Cancelled', actions: [], resubmit: true },
    { state: 'stale', word: 'Stale', actions: [], resubmit: true },
  ] as const)(
    'offers $actions when $state',
    async ({ state, word, actions, resubmit }) => {
      open(requestIn(state));
      await section('Decision');
      const buttons = screen
        .getAllByRole('region', { name: /^(Decision|What went wrong)$/ })
        .flatMap(region => within(region).queryAllByRole('button'));
      expect(buttons.map(each => each.textContent)).toEqual(actions);
      expect(screen.getByText(word)).toBeVisible();
      expect(screen.queryByText('Edit and resubmit') !== null).toBe(resubmit);
    },
  );

  it('says once why buttons are not available', async () => {
    const own = no('You cannot decide on your own request.');
    open(
      requestIn('pending', { can: { approve: own, reject: own, cancel: yes } }),
    );
    expect(await button('Approve')).toBeDisabled();
    expect(await button('Approve')).toHaveAccessibleDescription(own.reason);
    expect(await button('Cancel request')).toBeEnabled();
  });

  it('approves the digest that it shows', async () => {
    const approved = requestIn('approved', {
      votes: [
        {
          voter: 'user:default/platform-1',
          decision: 'approve',
          comment: 'Fine',
          at: hoursAgo(1),
        },
      ],
    });
    const portal = open(toDecide, { '/requests/r1/approve': approved });
    await press('Approve');
    expect(screen.getByRole('dialog')).toHaveTextContent(plan.digest);
    portal.answers['/requests/r1'] = approved;
    await press('Approve plan');
    await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
    expect(portal.posts).toEqual([
      { path: '/requests/r1/approve', body: { digest: plan.digest } },
    ]);
    expect(
      await screen.findByRole('list', { name: 'Votes' }),
    ).toHaveTextContent('Approvedplatform-1, 1 hour agoFine');
  });

  it('frees the page as soon as a vote is taken, however slowly the request reloads', async () => {
    const portal = open(toDecide, {
      '/requests/r1/approve': requestIn('approved'),
    });
    await press('Approve');
    portal.answers['/requests/r1'] = never;
    await press('Approve plan');
    await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
  });

  it('rejects only with a comment, which survives a refusal', async () => {
    const portal = open(toDecide, {
      '/requests/r1/reject': refusal(409, 'It was decided meanwhile.'),
    });
    await press('Reject');
    await userEvent.type(screen.getByRole('textbox'), ' ');
    expect(await button('Reject request')).toBeDisabled();
    await userEvent.type(screen.getByRole('textbox'), 'Too big');
    portal.answers['/requests/r1'] = requestIn('approved');
    await press('Reject request');
    expect(await screen.findByRole('alert')).toHaveTextContent(
      'It was decided meanwhile.',
    );
    expect(portal.posts).toEqual([
      { path: '/requests/r1/reject', body: { comment: 'Too big' } },
    ]);
    expect(screen.getByRole('textbox')).toHaveValue(' Too big');
  });

  it.each([
    {
      action: 'cancel',
      request: toDecide,
      presses: ['Cancel request', 'Yes, cancel it'],
    },
    {
      action: 'retry',
      request: requestIn('failed', { can: { retry: yes } }),
      presses: ['Retry', 'Retry request'],
    },
  ])('asks before it sends $action', async ({ action, request, presses }) => {
    const path = `/requests/r1/${action}`;
    const portal = open(request, { [path]: request });
    await press(presses[0]);
    expect(portal.posts).toEqual([]);
    await press(presses[1]);
    await waitFor(() => expect(portal.posts).toEqual([{ path, body: {} }]));
  });

  it('refills the form with what was asked for, not with what was pinned', async () => {
    open(requestIn('rejected'));
    const link = await screen.findByRole<HTMLAnchorElement>('link', {
      name: 'Edit and resubmit',
    });
    const url = new URL(link.href);
    expect(url.pathname).toBe('/create/default/cluster-gardener-create');
    expect(JSON.parse(url.searchParams.get('formData')!)).toEqual({
      target: 'north',
      name: 'shop',
      owner: 'group:default/team-a',
      spec: { asked: 'a+b #1' },
      reason: 'Load tests & 100% more',
    });
  });

  it('opens the log of a step that fails, and keeps its text as text', async () => {
    const portal = open(requestIn('approved'));
    await section('Steps');
    const log = [
      { id: 1, at: hoursAgo(1), level: 'error' as const, message: '<b>No</b>' },
    ];
    portal.answers['/requests/r1'] = requestIn('failed', {
      steps: [{ id: 'apply', title: 'Apply the Shoot', state: 'failed', log }],
    });
    await portal.signal(signalChannels.requests);
    expect(
      await screen.findByRole('group', { name: 'Log of Apply the Shoot' }),
    ).toHaveTextContent('Error: <b>No</b>');
  });

  it("follows the cluster's progress while converging", async () => {
    const steps = [
      { id: 'apply', title: 'Apply', state: 'succeeded' as const, log: [] },
    ];
    open(requestIn('converging', { steps }), {
      '/clusters/north/shop': clusters.creating,
    });
    expect(
      await screen.findByRole('progressbar', { name: 'Progress' }),
    ).toHaveValue(40);
  });
});

import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import {
  clusters,
  hoursAgo,
  inDays,
  no,
  pageOf,
  yes,
} from '../__testUtils__/clusterFixtures';
import { refusal, renderPortal } from '../__testUtils__/renderPortal';
import {
  budget,
  emergency,
  plan,
  requestIn,
  scalingIn,
} from '../__testUtils__/requestFixtures';

const open = (answer: object, more = {}) =>
  renderPortal('/cluster-requests/r1', { '/requests/r1': answer, ...more });
const button = (name: string) => screen.findByRole('button', { name });
const section = (name: string) => screen.findByRole('region', { name });
const press = async (name: string) => userEvent.click(await button(name));
async function enter(name: RegExp, text: string) {
  await userEvent.click(await screen.findByRole('textbox', { name }));
  await userEvent.paste(text);
}

const can = { approve: yes, reject: yes, emergency: yes };
const markup = '<img src=x> **group:default/a**';

describe('a review', () => {
  it('shows the quorum so far, the budget as it is now, the rules and the expiry', async () => {
    const people = ['user:default/one', 'user:default/two'];
    const reviews = [{ ...plan.reviews[0], votes: 2, people }];
    const rules = [{ name: 'production', effect: 'review' as const }];
    open(
      requestIn('pending', {
        plan: {
          ...plan,
          reviews,
          budgets: [budget],
          policy: { ...plan.policy, rules },
        },
        unmetReviews: reviews,
        votes: [{ voter: people[0], decision: 'approve', at: hoursAgo(1) }],
        budgets: [{ ...budget, used: 80 }],
        answerBy: inDays(3),
      }),
    );
    expect(await section('Decision')).toHaveTextContent(
      /1 of 2 approvals from platformtwo can approve.*Approvedone.*expires on.*in 3 days.*Asks for votesproduction/,
    );
    expect(await section('What will change')).toHaveTextContent(
      '4 of 100 left80 used',
    );
  });

  it('names the rule that approved by itself', async () => {
    const rules = [
      { name: 'costly', effect: 'warn' as const },
      { name: 'small', effect: 'approve' as const },
    ];
    const policy = { ...plan.policy, outcome: 'automatic' as const, rules };
    open(
      requestIn('running', {
        approvedBy: 'automatic',
        plan: { ...plan, policy, reviews: [] },
      }),
    );
    expect(await section('Decision')).toHaveTextContent(
      'Approved automatically by rule small.',
    );
  });

  it.each([
    {
      action: 'approve',
      label: 'Approve',
      confirm: 'Approve plan',
      field: 'comment',
    },
    {
      action: 'emergency',
      label: 'Run as emergency',
      confirm: 'Run now',
      field: 'reason',
    },
  ])(
    'takes the typed name before "$confirm" destroys something',
    async ({ action, label, confirm, field }) => {
      const path = `/requests/r1/${action}`;
      const request = requestIn('pending', { disruption: 'destructive', can });
      const portal = open(request, { [path]: request });
      await press(label);
      await enter(new RegExp(`^${field}`, 'i'), 'Unused');
      await enter(/Type shop to confirm/, 'Sho');
      expect(await button(confirm)).toBeDisabled();
      expect(await button(confirm)).toHaveAccessibleDescription(
        "Type the cluster's name.",
      );
      await userEvent.keyboard('p ');
      await press(confirm);
      await waitFor(() =>
        expect(portal.posts).toEqual([
          { path, body: { digest: plan.digest, [field]: 'Unused' } },
        ]),
      );
    },
  );

  it.each([
    {
      name: 'the next waiting request',
      others: [scalingIn('pending', { id: 'r2' })],
      link: 'Next request',
      href: '/cluster-requests/r2',
    },
    {
      name: 'the inbox, if no other waits',
      others: [],
      link: 'Inbox',
      href: '/cluster-requests?view=waiting',
    },
  ])('offers $name after a vote', async ({ others, link, href }) => {
    const request = requestIn('pending', { can });
    open(request, {
      '/requests/r1/approve': request,
      '/requests': pageOf([request, ...others]),
    });
    await press('Approve');
    await press('Approve plan');
    expect(await screen.findByRole('link', { name: link })).toHaveAttribute(
      'href',
      href,
    );
  });

  it('says which button a refusal is about', async () => {
    open(
      requestIn('pending', {
        can: { ...can, approve: no('You have already voted.') },
      }),
    );
    expect(await section('Decision')).toHaveTextContent(
      'Approve: You have already voted.',
    );
  });
});

describe('comments', () => {
  it('are shown once, as they were typed', async () => {
    const comment = {
      sequence: 2,
      at: hoursAgo(1),
      actor: 'user:default/one',
      event: 'comment',
      message: markup,
    };
    open(
      requestIn('pending', {
        timeline: [comment],
        can: { comment: no('You have no part in it.') },
      }),
    );
    expect(await section('Comments')).toHaveTextContent(
      `one, 1 hour ago${markup}You have no part in it.`,
    );
    expect(screen.getAllByText(/<img/)).toHaveLength(1);
    expect(screen.queryByRole('textbox')).toBeNull();
  });

  it('survive a refusal, and clear once posted', async () => {
    const path = '/requests/r1/comments';
    const portal = open(requestIn('pending'), { [path]: refusal(500, 'No.') });
    await enter(/Add a comment/, markup);
    await press('Post comment');
    expect(await screen.findByRole('alert')).toHaveTextContent('No.');
    portal.answers[path] = requestIn('pending');
    await press('Post comment');
    await waitFor(() => expect(screen.getByRole('textbox')).toHaveValue(''));
    expect(portal.posts[1]).toEqual({ path, body: { comment: markup } });
  });
});

describe('an emergency', () => {
  it('takes a reason', async () => {
    open(requestIn('pending', { can }));
    await press('Run as emergency');
    expect(await button('Run now')).toBeDisabled();
    expect(await button('Run now')).toHaveAccessibleDescription(
      'Give a reason.',
    );
  });

  it('is flagged until a second person has reviewed it', async () => {
    const path = '/requests/r1/emergency-review';
    const review = {
      by: 'user:default/two',
      comment: 'Justified',
      at: hoursAgo(1),
    };
    const reviewed = requestIn('succeeded', {
      emergency: { ...emergency, review },
    });
    const portal = open(
      requestIn('succeeded', { emergency, can: { reviewEmergency: yes } }),
      { [path]: reviewed },
    );
    const panel = await section('It ran without its votes');
    expect(panel).toHaveTextContent(/Unreviewed.*platform-1.*The shop is down/);
    await press('Review emergency');
    await enter(/^Comment/, 'Justified');
    portal.answers['/requests/r1'] = reviewed;
    await press('Record review');
    await waitFor(() =>
      expect(panel).toHaveTextContent(/Reviewed.*two, 1 hour agoJustified$/),
    );
    expect(portal.posts).toEqual([{ path, body: { comment: 'Justified' } }]);
  });
});

describe('a run that waits between steps', () => {
  const confirmation = { stepId: 'apply', statement: 'Every host has run.' };
  const waiting = (more: Parameters<typeof requestIn>[1]) =>
    requestIn('running', {
      message: 'Puppet has yet to run on two hosts.',
      waitsFor: 'person',
      steps: [
        { id: 'apply', title: 'Remove data', state: 'deferred', log: [] },
      ],
      ...more,
    });

  it('says what for, and asks for nothing', async () => {
    open(waiting({ waitsFor: 'step' }));
    expect(
      (await screen.findByText('Waiting between steps')).closest(
        '[role=status]',
      ),
    ).toHaveTextContent(/cannot start yet.*two hosts/);
    expect(await section('Steps')).toHaveTextContent(/Waiting\s*Remove data/);
    expect(screen.queryByRole('button', { name: 'Confirm' })).toBeNull();
  });

  it('sends the statement that was read, and says if that is refused', async () => {
    const path = '/requests/r1/confirm';
    const portal = open(waiting({ confirmation, can: { confirm: yes } }), {
      [path]: refusal(409, 'Read it again.'),
    });
    expect(await button('Confirm')).toHaveAccessibleDescription(
      confirmation.statement,
    );
    await press('Confirm');
    expect(await screen.findByText(/Read it again/)).toBeVisible();

    portal.answers[path] = portal.answers['/requests/r1'] =
      requestIn('running');
    await press('Confirm');
    await waitFor(() =>
      expect(screen.queryByText(confirmation.statement)).toBeNull(),
    );
    expect(portal.posts.at(-1)).toEqual({ path, body: confirmation });
  });

  it('tells others why they cannot confirm', async () => {
    open(waiting({ confirmation, can: { confirm: no('Only owners can.') } }));
    expect(await button('Confirm')).toBeDisabled();
    expect(await button('Confirm')).toHaveAccessibleDescription(
      /Only owners can/,
    );
  });

  it('is told from a held request in the list', async () => {
    renderPortal('/cluster-requests?view=all', {
      '/requests': (query: URLSearchParams) =>
        pageOf(query.get('view') === 'all' ? [waiting({})] : []),
    });
    expect(await screen.findByText('Waiting for a person')).toBeVisible();
    expect(screen.queryByText('On hold')).toBeNull();
  });
});

describe('a run in trouble', () => {
  it.each(['approved', 'running'] as const)(
    'says why it waits while %s',
    async state => {
      open(requestIn(state, { message: 'The target is down.' }));
      expect(
        (await screen.findByText('On hold')).closest('[role=status]'),
      ).toHaveTextContent(/keeps its approval.*The target is down/);
    },
  );

  it('shows the cause and what exists, and offers its deletion', async () => {
    const portal = open(
      requestIn('failed', {
        message: 'The quota is used up.',
        made: [{ kind: 'Shoot', id: 'uid-1' }],
        steps: [
          { id: 'a', title: 'Verify', state: 'succeeded', log: [] },
          { id: 'b', title: 'Apply', state: 'failed', log: [] },
        ],
        can: { retry: yes, cleanUp: yes },
      }),
      { '/clusters/north/shop': clusters.failed, '/plans': plan },
    );
    expect(await section('What went wrong')).toHaveTextContent(
      /The quota is used up.*Shootuid-1DoneVerifyWays on/,
    );
    await press('Request deletion');
    await waitFor(() =>
      expect(portal.posts).toEqual([
        {
          path: '/plans',
          body: { operation: 'delete', target: 'north', name: 'shop' },
        },
      ]),
    );
  });
});

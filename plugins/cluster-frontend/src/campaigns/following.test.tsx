import type { Campaign, CampaignMember } from '@slipway/plugin-cluster-common';
import { screen, waitFor, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { pageOf, profile } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { requestIn } from '../__testUtils__/requestFixtures';
import { approval } from '../audit/__testUtils__/auditFixtures';
import {
  campaignIn,
  digest,
  groupOf,
  membersOf,
} from './__testUtils__/campaignFixtures';

const page = '/cluster-campaigns/c1';

const button = async (text: string) =>
  (await screen.findByText(text, { selector: 'button, button *' })).closest(
    'button',
  )!;
const press = async (text: string) => userEvent.click(await button(text));
const linkOf = async (text: string) =>
  (await screen.findByText(text, { selector: 'a, a *' }))
    .closest('a')!
    .getAttribute('href');
const rows = () =>
  [...document.querySelectorAll('tbody tr')].map(row =>
    [...row.children].map(cell => cell.textContent).join('|'),
  );

function renderCampaign(
  campaign: Campaign,
  members: CampaignMember[] = membersOf({ name: 'shop' }),
  more: Parameters<typeof renderPortal>[1] = {},
) {
  return renderPortal(page, {
    '/campaigns/c1': campaign,
    '/campaigns/c1/groups': pageOf([groupOf('g1', 1200, 'Upgrades to 1.32.')]),
    '/campaigns/c1/members': (query: URLSearchParams) =>
      pageOf(
        members.filter(member =>
          (['state', 'group'] as const).every(
            key => !query.has(key) || query.get(key) === member[key],
          ),
        ),
      ),
    ...more,
  });
}

it.each([
  { path: '', answer: never, text: 'Loading campaigns…' },
  { path: '', answer: pageOf([]), text: 'No campaigns yet' },
  { path: '', answer: refusal(500, 'No.'), text: 'Could not load campaigns' },
  { path: '/c9', answer: pageOf([]), text: 'Campaign not found' },
])('says "$text"', async ({ path, answer, text }) => {
  renderPortal(`/cluster-campaigns${path}`, { '/campaigns': answer });
  expect(await screen.findByText(text)).toBeInTheDocument();
});

it('lists how far each campaign is, and calls none finished that left clusters behind', async () => {
  renderPortal('/cluster-campaigns', {
    '/campaigns': pageOf(
      [
        campaignIn('planning', { counts: { unplanned: 5, excluded: 2 } }),
        campaignIn('pending', { counts: { waiting: 1, unchanged: 9 } }),
        campaignIn('finished', { counts: { succeeded: 1200, excluded: 1 } }),
        campaignIn('finished', { counts: { succeeded: 3, skipped: 1 } }),
      ].map((campaign, index) => ({ ...campaign, id: `c${index}` })),
    ),
  });
  await screen.findByText('Planning');
  expect(
    rows().map(row => row.split('|').slice(1, 3).join(': ').trim()),
  ).toEqual([
    'Planning: 2 of 7 clusters planned',
    'Awaiting approval: 1 cluster',
    'Finished: 1,200 of 1,200 clusters done',
    'Partly done: 3 of 4 clusters done, 1 skipped',
  ]);
});

describe('the preview', () => {
  it('appears once planning ends, with groups of plans that lead to their clusters', async () => {
    const { answers, signal, search } = renderCampaign(
      campaignIn('planning', { digest: undefined, counts: { unplanned: 3 } }),
      membersOf({ name: 'shop', group: 'g1' }, { name: 'wiki', group: 'g2' }),
      {
        '/campaigns/c1/groups': (query: URLSearchParams) =>
          query.has('cursor')
            ? pageOf([groupOf('g2', 1, 'Upgrades from 1.31.1.')])
            : pageOf([groupOf('g1', 2, 'Upgrades from 1.31.2.')], {
                pageInfo: { nextCursor: 'g1' },
              }),
      },
    );
    await screen.findByText('0 of 3 clusters planned');
    expect(screen.queryByText('What will change')).not.toBeInTheDocument();

    answers['/campaigns/c1'] = campaignIn('draft', { groupCount: 2 });
    await signal('cluster:campaigns');
    expect(await screen.findByLabelText('Plan 1')).toHaveTextContent(
      /2 clusters.*Upgrades from 1.31.2/,
    );
    await press('Show more plans');
    await press('Show it');
    await waitFor(() =>
      expect(rows()).toEqual([expect.stringMatching(/^wiki/)]),
    );
    expect(search()).toBe('?group=g2');
  });

  it("gives each row of an adoption's file with its line, its owner or its fault", async () => {
    renderCampaign(
      campaignIn('draft', {
        change: { kind: 'adopt' },
        counts: { waiting: 1, excluded: 1 },
      }),
      membersOf(
        { name: 'shop', line: 2, owner: 'group:default/team-a', wave: 0 },
        {
          name: '..',
          target: '',
          line: 3,
          state: 'excluded',
          message: 'There is no such cluster.',
        },
      ),
    );
    expect(
      await screen.findByLabelText('Cannot take the change'),
    ).toHaveTextContent('.. on line 3There is no such cluster.');
    await waitFor(() =>
      expect(rows()).toEqual([
        'shopnorth|2|team-a|Canary|Planned',
        '..|3|||ExcludedThere is no such cluster.',
      ]),
    );
    expect(screen.queryByText('..', { selector: 'a' })).not.toBeInTheDocument();
  });
});

describe('a decision', () => {
  it.each([
    { action: 'submit', state: 'draft', label: 'Submit', body: { digest } },
    { action: 'pause', state: 'running', label: 'Pause', body: {} },
    { action: 'resume', state: 'paused', label: 'Resume', body: {} },
    { action: 'cancel', state: 'stopped', label: 'Cancel campaign', body: {} },
  ] as const)(
    'to $action is sent once it is confirmed',
    async ({ action, state, label, body }) => {
      const path = `/campaigns/c1/${action}`;
      const { posts, answers } = renderCampaign(
        campaignIn(state, { may: [action] }),
      );
      await press(label);
      expect(posts).toEqual([]);
      answers[path] = campaignIn('expired');
      answers['/campaigns/c1'] = answers[path];
      await press(action === 'cancel' ? 'Yes, cancel it' : `${label} campaign`);
      await screen.findByText('Expired');
      expect(posts).toEqual([{ path, body }]);
    },
  );

  it('says why the reader may not vote', async () => {
    renderCampaign(campaignIn('pending'));
    const approve = await button('Approve');
    expect(approve).toBeDisabled();
    expect(approve).toHaveAccessibleDescription(
      'Only members of platform can.',
    );
  });

  it('to approve what destroys takes the typed count, and is for the digest that was read', async () => {
    const pending = campaignIn('pending', {
      may: ['approve'],
      disruption: 'destructive',
    });
    const { posts, answers, signal } = renderCampaign(pending, undefined, {
      '/campaigns/c1/groups': pageOf([
        groupOf('g1', 1200, 'Removes pool db.', 'destructive'),
      ]),
      '/campaigns/c1/approve': refusal(409, 'The plans have changed.'),
    });
    await press('Approve');
    const dialog = within(screen.getByRole('dialog'));
    await dialog.findByText('Removes pool db.');
    expect(await button('Approve campaign')).toBeDisabled();

    answers['/campaigns/c1'] = { ...pending, digest: 'sha256:other' };
    await signal('cluster:campaigns');
    await screen.findByText('sha256:other');
    await userEvent.click(dialog.getByLabelText(/Type 1200 clusters/));
    await userEvent.paste('1200 clusters');
    await press('Approve campaign');

    await dialog.findByText('The plans have changed.');
    expect(posts).toEqual([
      { path: '/campaigns/c1/approve', body: { digest } },
    ]);
  });

  it('to run it again leads to the new campaign', async () => {
    const again = campaignIn('planning', { id: 'c2', title: 'Once more' });
    renderCampaign(campaignIn('finished', { may: ['repeat'] }), undefined, {
      '/campaigns/c1/repeat': again,
      '/campaigns/c2': again,
    });
    await press('Run again');
    await press('Plan again');
    expect(await screen.findByText('Once more')).toBeInTheDocument();
    expect(screen.queryByRole('dialog')).not.toBeInTheDocument();
  });
});

it('follows the waves, and leads from a stop to the request that failed', async () => {
  const { answers, signal } = renderCampaign(
    campaignIn('running', { wave: 1, counts: { succeeded: 2, waiting: 6 } }),
    membersOf(
      { name: 'shop', state: 'succeeded', wave: 0 },
      { name: 'wiki', state: 'failed', wave: 2, requestId: 'r1' },
    ),
  );
  await screen.findByText('Wave 1 of 3');

  answers['/campaigns/c1'] = campaignIn('stopped', {
    wave: 2,
    counts: { succeeded: 4, failed: 3, waiting: 1 },
    message: '3 clusters have failed.',
  });
  await signal('cluster:campaigns');
  await screen.findByText('4 of 8 clusters done, 3 failed');
  await screen.findByText(/It waits for developer or an approver/);
  await press('Show what failed');
  await waitFor(() =>
    expect(rows()).toEqual(['wikinorth||Wave 2|FailedRequest']),
  );
  expect(await linkOf('Request')).toBe('/cluster-requests/r1');
});

describe('a link to the campaign', () => {
  it("is in the approvers' inbox while it waits", async () => {
    renderPortal('/cluster-requests', {
      '/me': { ...profile, approver: true },
      '/campaigns': (query: URLSearchParams) =>
        pageOf(query.get('view') === 'waiting' ? [campaignIn('pending')] : []),
    });
    await screen.findByText('1 campaign awaits your vote');
    expect(await linkOf('Spring <b>upgrade</b>')).toBe(page);
  });

  it('stands for the votes of a request that it filed', async () => {
    renderPortal('/cluster-requests/r1', {
      '/requests/r1': requestIn('running', { campaignId: 'c1' }),
    });
    expect(await linkOf('the campaign')).toBe(page);
    expect(screen.queryByLabelText('Reviews')).not.toBeInTheDocument();
  });

  it('is in an audit entry and in its details', async () => {
    renderPortal('/cluster-audit?view=log', {
      '/audit/entries': pageOf([{ ...approval, campaignId: 'c1' }]),
    });
    expect(await linkOf('Campaign')).toBe(page);
    await press('Details');
    expect(await linkOf('c1')).toBe(page);
  });
});

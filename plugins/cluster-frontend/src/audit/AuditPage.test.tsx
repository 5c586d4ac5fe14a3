import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { no, pageOf, profile } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { saveFile } from '../ui/saveFile';
import { approval, reportOf, row } from './__testUtils__/auditFixtures';

// jsdom has no downloads. The browser tests make real ones.
jest.mock('../ui/saveFile');
afterEach(() => jest.clearAllMocks());

const press = async (text: string) =>
  userEvent.click(
    await screen.findByText(text, { selector: 'button, button *, [role=tab]' }),
  );
const lacking = (right: string, reason: string) => ({
  ...profile,
  can: { ...profile.can, [right]: no(reason) },
});

function recording(answer: () => object) {
  const asked: object[] = [];
  const record = (query: URLSearchParams) => {
    asked.push(Object.fromEntries(query));
    return answer();
  };
  return Object.assign(record, { asked });
}

it.each([
  { state: 'loading', answer: never, text: 'Loading the report…' },
  { state: 'empty', answer: reportOf([]), text: 'No changes yet' },
  {
    state: 'without a match',
    search: '?environment=staging',
    answer: reportOf([]),
    text: 'No changes match',
  },
  {
    state: 'failed',
    answer: refusal(500, 'Down.'),
    text: 'Could not load the report',
    retry: true,
  },
  {
    state: 'refused',
    answer: refusal(403, 'No.'),
    text: 'You are not permitted to see the report',
  },
  {
    state: 'not permitted',
    caller: lacking('audit', 'Auditors only.'),
    answer: never,
    text: 'Auditors only.',
  },
  {
    state: 'narrowed by permissions',
    caller: lacking('exportAudit', 'Only some.'),
    answer: reportOf([row()]),
    text: 'You see only some clusters here',
  },
  {
    state: 'asked for a day that does not exist',
    search: '?from=2026-13-01',
    answer: never,
    text: 'These filters cannot be used',
  },
])(
  'says when the report is $state',
  async ({ search = '', caller = profile, answer, text, retry = false }) => {
    renderPortal(`/cluster-audit${search}`, {
      '/me': caller,
      '/audit/report': answer,
    });
    expect(await screen.findByText(text)).toBeVisible();
    expect(screen.queryByText('Try again') !== null).toBe(retry);
  },
);

it('filters the report by a total, and saves every page of what is shown', async () => {
  const csv = recording(() => new Response('a,b\r\n'));
  const portal = renderPortal(
    '/cluster-audit?from=2026-01-01&to=2026-03-31&environment=production&cursor=c',
    {
      '/audit/report': (query: URLSearchParams) =>
        reportOf([row(query.has('kind') ? { kind: 'emergency' } : {})]),
      '/audit/report.csv': csv,
    },
  );
  await screen.findByText(
    '1 change, from the start of 1 Jan 2026 to the end of 31 Mar 2026. Days and times are in UTC.',
  );
  expect(screen.getByLabelText('Totals')).toHaveTextContent(
    'All changes 9Approved 5Automatic 3Emergency 1Outside Slipway 0',
  );
  await press('Emergency');
  await screen.findByText('No second review yet');
  expect(portal.search()).toMatch(/production&kind=emergency$/);

  await press('Download CSV');
  await waitFor(() =>
    expect(saveFile).toHaveBeenCalledWith(
      'slipway-changes-from-2026-01-01-to-2026-03-31.csv',
      expect.objectContaining({ size: 5 }),
    ),
  );
  expect(csv.asked).toEqual([
    {
      from: '2026-01-01T00:00:00.000Z',
      until: '2026-04-01T00:00:00.000Z',
      environment: 'production',
      kind: 'emergency',
    },
  ]);
});

it("keeps the log's filters in the address, and stays on the log when they are cleared", async () => {
  const entries = recording(() => pageOf([]));
  const portal = renderPortal(
    '/cluster-audit?view=log&target=north&name=shop&event=vote',
    { '/audit/entries': entries },
  );
  await userEvent.type(await screen.findByPlaceholderText('Actor'), 'slipway');
  await waitFor(() =>
    expect(entries.asked.at(-1)).toEqual({
      target: 'north',
      name: 'shop',
      event: 'vote',
      actor: 'slipway',
      limit: '20',
    }),
  );
  expect(portal.search()).toContain('actor=slipway');
  await press('Clear filters');
  await screen.findByText('No entries yet');
  expect(portal.search()).toBe('?view=log');
});

it('shows an entry as text, links to its request, and gives its details on demand', async () => {
  renderPortal('/cluster-audit?view=log', {
    '/audit/entries': pageOf([approval]),
  });
  expect(await screen.findByText(approval.message)).toBeVisible();
  expect(screen.getByText('Request').closest('a')).toHaveAttribute(
    'href',
    '/cluster-requests/r1',
  );
  await press('Details');
  const details = await screen.findByRole('dialog');
  for (const fact of [
    'Policy decisionNeeds review',
    'Rules that matchedproduction (review)',
    'at the timeplatform-1 (platform, on-call)',
    'Plan digestsha256:0123abcd',
  ]) {
    expect(details).toHaveTextContent(fact);
  }
});

describe('verifying and exporting', () => {
  const open = (answers: Record<string, object>) =>
    renderPortal('/cluster-audit?view=proof', answers);

  it.each([
    {
      name: 'a sound log',
      answer: {
        ok: true,
        entries: 1200,
        checkpoint: { sequence: 1190, at: approval.at },
      },
      says: /1,200 entries are sound.*entry 1190, of 31 Mar 2026, 23:59:30 UTC/,
    },
    {
      name: 'the first bad entry',
      answer: { ok: false, entries: 6, firstBad: { sequence: 7, cause: 'X.' } },
      says: 'The log does not verify at entry 7',
    },
    {
      name: 'a check that failed, as no verdict',
      answer: refusal(500, 'Down.'),
      says: 'The check could not be made',
    },
  ])('reports $name', async ({ answer, says }) => {
    open({ '/audit/verify': answer });
    await press('Verify');
    expect(await screen.findByText(says)).toBeVisible();
  });

  it('names the saved files in the command', async () => {
    open({ '/audit/log.jsonl': {}, '/audit/keys.pem': {} });
    await press('Download the signed log');
    await press('Download the public key');
    await waitFor(() => expect(saveFile).toHaveBeenCalledTimes(2));
    for (const [fileName] of jest.mocked(saveFile).mock.calls) {
      expect(screen.getByLabelText('the command')).toHaveTextContent(fileName);
    }
  });

  it('saves no refusal as a file', async () => {
    open({ '/audit/log.jsonl': refusal(500, 'Down.') });
    await press('Download the signed log');
    expect(await screen.findByText('Nothing was saved. Down.')).toBeVisible();
    expect(saveFile).not.toHaveBeenCalled();
  });

  it('says why the whole log may not be exported', async () => {
    open({ '/me': lacking('exportAudit', 'Only for some clusters.') });
    const label = await screen.findByText('Download the signed log');
    expect(label.closest('button')).toBeDisabled();
    expect(label.closest('button')).toHaveAccessibleDescription(
      'Only for some clusters.',
    );
  });
});

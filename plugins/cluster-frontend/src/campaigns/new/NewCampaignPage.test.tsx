import { type Campaign, campaignLimits } from '@slipway/plugin-cluster-common';
import { screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { clusters, pageOf } from '../../__testUtils__/clusterFixtures';
import { renderPortal } from '../../__testUtils__/renderPortal';
import { campaignIn } from '../__testUtils__/campaignFixtures';
import { draftOf, readDraft } from './draft';
import { readOwnersFile } from './readOwnersFile';

const press = async (text: string) =>
  userEvent.click(await screen.findByText(text));

async function fill(label: string, text: string) {
  await userEvent.click(await screen.findByLabelText(label));
  await userEvent.paste(text);
}

// The File of jsdom cannot be read.
const fileOf = (bytes: Buffer) =>
  Object.assign(new File([bytes], 'owners.csv'), {
    arrayBuffer: async () => bytes,
  });

const planning = campaignIn('planning', { digest: undefined });

function renderForm(path: string, created: () => object = () => planning) {
  return renderPortal(path, {
    '/clusters': pageOf([clusters.healthy], { totalItems: 1200 }),
    '/targets/north/options': { versions: ['1.32.4', '1.32.1', '1.31.9'] },
    '/campaigns': (query: URLSearchParams) =>
      query.has('view') ? pageOf([]) : created(),
    '/campaigns/c1': planning,
  });
}

it("plans an upgrade of what the Clusters page's filter matches", async () => {
  const { posts } = renderForm(
    '/clusters?target=north&managed=true&sort=owner',
  );
  await press('Start a campaign');
  await screen.findByText('1,200 clusters match');

  await press('Plan campaign');
  expect(screen.getByLabelText('Kubernetes version')).toHaveFocus();
  expect(posts).toEqual([]);

  await press('1.32');
  await fill('Title', ' Spring ');
  await userEvent.tripleClick(
    screen.getByRole('textbox', { name: 'Soak in minutes' }),
  );
  await userEvent.keyboard('5');
  await press('Plan campaign');

  await screen.findByText('Planning');
  expect(posts).toEqual([
    {
      path: '/campaigns',
      body: {
        title: 'Spring',
        filter: { target: 'north', managed: true },
        change: { kind: 'upgrade', version: '1.32' },
        rollout: {
          canarySize: 1,
          waveSize: 25,
          failureLimit: 3,
          soakSeconds: 300,
        },
      },
    },
  ]);
});

it('sends the last file chosen, and keeps the form when it is refused', async () => {
  const message = 'The file has no header.';
  const finding = {
    severity: 'error',
    code: 'csv',
    path: 'change.owners.text',
  };
  const { posts } = renderForm('/cluster-campaigns/new?change=adopt', () =>
    Response.json(
      {
        error: { name: 'InputError', message },
        findings: [{ ...finding, message }],
        response: { statusCode: 400 },
      },
      { status: 400 },
    ),
  );
  const choose = (bytes: Buffer) =>
    userEvent.upload(screen.getByLabelText('File of owners'), fileOf(bytes));
  await fill('Title', 'Adopt all');
  await press('A CSV file');

  await choose(Buffer.from('shop,team-a'));
  await screen.findByText('owners.csv');
  await choose(Buffer.from('café,team-a', 'latin1'));
  await screen.findByText(/owners.csv is not UTF-8/);
  await press('Plan campaign');
  expect(posts).toEqual([]);

  await choose(Buffer.from('\ufeffcafé;team-a\r\n'));
  await screen.findByText('owners.csv');
  await press('Plan campaign');
  const chooser = screen.getByText('Choose a file').closest('button');
  await waitFor(() => expect(chooser).toHaveAccessibleDescription(/no header/));
  expect(screen.getByLabelText('Title')).toHaveValue('Adopt all');
  expect(posts).toMatchObject([
    { body: { change: { owners: { from: 'csv', text: 'café;team-a\r\n' } } } },
  ]);
});

it.each([
  {
    name: 'in UTF-16',
    bytes: Buffer.from('\ufeffname\towner', 'utf16le'),
    cause: 'save it as "CSV UTF-8"',
  },
  {
    name: 'that is a workbook',
    bytes: Buffer.from('504b0304140008089cf3', 'hex'),
    cause: 'is not UTF-8 text',
  },
  {
    name: 'with only a byte order mark',
    bytes: Buffer.from('\ufeff\r\n'),
    cause: 'is empty',
  },
  {
    name: 'past the limit',
    bytes: Buffer.alloc(campaignLimits.csvBytes + 1),
    cause: 'larger than the limit of 8 MB',
  },
])('refuses a file $name', async ({ bytes, cause }) => {
  await expect(readOwnersFile(fileOf(bytes))).rejects.toThrow(cause);
});

it.each<Campaign['change']>([
  { kind: 'upgrade', version: '1.30' },
  { kind: 'image', name: 'ubuntu', version: '24.4.1' },
  { kind: 'maintenance', begin: '23:00', end: '01:00' },
  {
    kind: 'hibernation',
    schedules: [{ start: '0 19 * * *', location: 'UTC' }],
  },
  { kind: 'patch', patch: { spec: { version: '1.30', addons: null } } },
  {
    kind: 'adopt',
    owners: { from: 'label', label: 'team', prefix: 't-', fallback: 'ops' },
    environment: 'staging',
  },
])('makes the same $kind campaign from an unedited copy', change => {
  const original = campaignIn('draft', { change, reason: 'Because' });
  const { title, reason, filter, rollout } = original;
  expect(readDraft(draftOf(original), change.kind, filter)).toEqual({
    campaign: { title, reason, filter, change, rollout },
    findings: [],
  });
});

it.each([
  { kind: 'upgrade', draft: { version: ' ' }, says: 'Fill this in.' },
  { kind: 'maintenance', draft: { end: '9pm' }, says: 'Give a time as 22:00' },
  { kind: 'patch', draft: { patch: 'a: 1\nb: 1.30' }, says: 'Line 2: 1.30' },
  { kind: 'adopt', draft: { ownersFrom: 'csv' }, says: 'Choose a file.' },
  { draft: { title: 'x'.repeat(201) }, says: 'Give at most 200 characters.' },
  { draft: { rollout: { waveSize: 1001 } }, says: 'Give at most 1,000.' },
  { draft: { rollout: { waveSize: 1.5 } }, says: 'Give a whole number.' },
  { draft: { rollout: { canarySize: 0 } }, says: 'Give at least 1.' },
] as const)('says "$says" before anything is sent', ({ kind, draft, says }) => {
  const valid = { title: 'Spring', version: '1.32', begin: '22:00' };
  expect(readDraft({ ...valid, ...draft }, kind ?? 'upgrade', {})).toEqual({
    findings: [
      expect.objectContaining({ message: expect.stringContaining(says) }),
    ],
  });
});

import { expect, type Page } from '@playwright/test';
import { eventually } from '../system/harness/eventually';
import * as session from '../system/harness/session';
import {
  button,
  expectAccessible,
  openFromSidebar,
  region,
  test,
} from './fixtures';
import { approve, state } from './requesting';

// No other spec changes these Shoots, or gives team-b a cluster.
const target = 'sandbox-gardener';
const ownersFile = [
  '\ufeffCluster;Owner;Notes',
  'ci-runners;team-b;"Builds; nightly"',
  'payments-prod;team-b;Zürich',
  ';;',
  'shop-prod;team-b;',
  'no-such-shoot;team-b;',
].join('\r\n');
const rollout = { timeout: 120_000 };

test.use({ contextOptions: { reducedMotion: 'reduce' } });

const member = (page: Page, name: string) =>
  region(page, 'Clusters').getByRole('row').filter({ hasText: name });

/** Backstage's page scrolls on its own, so only a tall window shows all of it. */
async function inspect(page: Page, name: string) {
  const usual = page.viewportSize()!;
  await page.setViewportSize({ ...usual, height: 1800 });
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
  await expectAccessible(page);
  await page.setViewportSize(usual);
}

async function startFrom(page: Page, filter: string) {
  await page.goto(`/clusters?${filter}`);
  await page.getByRole('link', { name: 'Start a campaign' }).click();
}

async function submit(page: Page) {
  await button(page, 'Submit').click();
  await button(page, 'Submit campaign').click();
  await expect(state(page, 'Awaiting approval')).toBeVisible();
}

test('a team adopts its clusters from a spreadsheet, and upgrades them in waves', async ({
  baseURL,
  signIn,
}) => {
  test.slow();
  const owner = await signIn('other-developer');
  const approver = await signIn('platform-1');
  const { cluster: second } = await session.signIn(baseURL!, 'platform-2');
  // The inventory lags behind a portal that has just started.
  await eventually(() => second.getCluster({ target, name: 'shop-prod' }));

  /** One production cluster makes the whole campaign take two votes. */
  async function approveFromInbox(title: string) {
    await approver.goto('/cluster-requests');
    await approver.getByRole('link', { name: title }).click();
    await approve(approver);
    await expect(region(approver, 'Decision')).toContainText(
      '1 of 2 approvals',
    );
    const id = new URL(approver.url()).pathname.split('/').at(-1)!;
    const { digest } = await second.getCampaign(id);
    await second.approveCampaign(id, { digest: digest! });
  }

  await test.step('a file that is not UTF-8 is refused, and the same one in UTF-8 is planned', async () => {
    const choose = (buffer: Buffer) =>
      owner
        .getByLabel('File of owners')
        .setInputFiles({ name: 'owners.csv', mimeType: 'text/csv', buffer });
    await startFrom(owner, `target=${target}`);
    await owner.getByRole('radiogroup').getByText('Adopt').click();
    await owner.getByText('A CSV file').click();
    await choose(Buffer.from(ownersFile.slice(1), 'latin1'));
    await expect(owner.getByText('is not UTF-8 text')).toBeVisible();
    await choose(Buffer.from(ownersFile));
    await expect(owner.getByText('owners.csv', { exact: true })).toBeVisible();
    await owner.getByRole('textbox', { name: 'Title' }).fill('Adopt ours');
    await inspect(owner, 'adoption-form');
    await button(owner, 'Plan campaign').click();
  });

  await test.step('each row is previewed, and the adoption is approved', async () => {
    await expect(state(owner, 'Draft')).toBeVisible();
    await expect(member(owner, 'shop-prod')).toContainText(
      /5team-bproduction.*Planned/,
    );
    await expect(member(owner, 'no-such-shoot')).toContainText(
      /6.*Excluded.*There is no cluster/,
    );
    await inspect(owner, 'adoption-preview');
    await submit(owner);
    await approveFromInbox('Adopt ours');
    await expect(state(owner, 'Finished')).toBeVisible(rollout);
    await expect(owner.getByText('3 of 3 clusters done')).toBeVisible();
  });

  await test.step('an upgrade is planned for those that lack it', async () => {
    await startFrom(owner, `target=${target}&owner=group:default/team-b`);
    await expect(owner.getByText('3 clusters match')).toBeVisible();
    await button(owner, '1.31').click();
    await owner.getByRole('textbox', { name: 'Title' }).fill('All on 1.31');
    await inspect(owner, 'upgrade-form');
    await button(owner, 'Plan campaign').click();

    const preview = region(owner, 'What will change');
    await expect(preview).toContainText(/1\.30\.5.*1\.31\.4/);
    await expect(preview).toContainText(/1\.30\.8.*1\.31\.4/);
    await expect(
      preview.getByRole('list', { name: 'Nothing to change' }),
    ).toContainText('shop-prod');
    await inspect(owner, 'upgrade-preview');
    await submit(owner);
  });

  await test.step('the canary goes first, and a pause holds back the next wave', async () => {
    await approveFromInbox('All on 1.31');
    await expect(member(owner, 'ci-runners')).toContainText(/Canary.*Request/);
    await button(owner, 'Pause').click();
    await button(owner, 'Pause campaign').click();
    await expect(state(owner, 'Paused')).toBeVisible();
    await expect(member(owner, 'ci-runners')).toContainText(
      'Succeeded',
      rollout,
    );
    await expect(member(owner, 'payments-prod')).toContainText(
      /Wave 1.*Planned/,
    );
    await inspect(owner, 'upgrade-paused');
    await button(owner, 'Resume').click();
    await button(owner, 'Resume campaign').click();
    await expect(state(owner, 'Finished')).toBeVisible(rollout);
  });

  await test.step('the clusters have the version, and their requests name the campaign', async () => {
    const campaign = owner.url();
    const { items } = await second.listClusters({
      target,
      owner: 'group:default/team-b',
    });
    expect(items.map(({ status }) => status.version)).toEqual(
      Array(3).fill('1.31.4'),
    );
    await member(owner, 'payments-prod')
      .getByRole('link', { name: 'Request' })
      .click();
    await owner.getByRole('link', { name: 'the campaign' }).click();
    await expect(owner).toHaveURL(campaign);

    await openFromSidebar(owner, 'Campaigns');
    await expect(owner.getByRole('grid').getByRole('row')).toContainText([
      /All on 1\.31.*Finished.*2 of 2 clusters done/,
      /Adopt ours.*Finished.*3 of 3 clusters done/,
    ]);
    await inspect(owner, 'campaigns');

    await openFromSidebar(owner, 'Overview');
    const costs = region(owner, 'Monthly cost by owner');
    await expect(costs).toContainText(/team-b.*€/);
    await expect(owner.getByText('Checking')).toHaveCount(0);
    await inspect(owner, 'overview');
    await costs.getByRole('link', { name: 'team-b' }).first().click();
    await expect(owner.getByText('3 clusters', { exact: true })).toBeVisible();

    await approver.setViewportSize({ width: 390, height: 760 });
    await approver.reload();
    await expect(member(approver, 'payments-prod')).toContainText('Succeeded');
    await inspect(approver, 'upgrade-on-a-phone');
  });
});

import { expect, type Page } from '@playwright/test';
import { eventually } from '../system/harness/eventually';
import { whenClosed } from '../system/harness/requests';
import * as session from '../system/harness/session';
import { button, expectAccessible, region, test } from './fixtures';
import { approve } from './requesting';

const target = 'sandbox-gardener';
const production = { target, name: 'search-prod' };
const development = { target, name: 'training' };
const phone = { width: 390, height: 760 };

test.use({ contextOptions: { reducedMotion: 'reduce' } });

/** Backstage's page may scroll on its own, so the document's width is not enough. */
async function expectNoSidewaysScrolling(page: Page) {
  const tooWide = await page
    .locator('html, body, main, main *')
    .evaluateAll(elements =>
      elements
        .filter(element => element.getBoundingClientRect().right > innerWidth)
        .map(element => element.className),
    );
  expect(tooWide).toEqual([]);
}

test('two approvers decide on their phones, and a rule approves by itself', async ({
  baseURL,
  signIn,
}) => {
  const [developer, ...approvers] = await Promise.all(
    (['developer', 'platform-1', 'platform-2'] as const).map(user =>
      session.signIn(baseURL!, user),
    ),
  );
  const api = developer.cluster;
  // The catalog and the inventory lag behind a portal that has just started.
  const adoption = await eventually(() =>
    api.createRequest({ ...production, operation: 'adopt' }),
  );
  for (const { cluster } of approvers) {
    await cluster.approve(adoption.id, { digest: adoption.plan.digest });
  }
  await whenClosed(developer, adoption.id);
  const lesser = await api.createRequest({
    ...development,
    operation: 'adopt',
    expiresAt: new Date(Date.now() + 7 * 86_400_000).toISOString(),
  });
  const deletion = await api.createRequest({
    ...production,
    operation: 'delete',
    reason: '<b>Replaced</b> by the new search',
  });

  const [first, second] = await Promise.all(
    ['platform-1', 'platform-2'].map(async user => {
      const page = await signIn(user);
      await page.setViewportSize(phone);
      return page;
    }),
  );

  await test.step('the inbox puts the riskiest first', async () => {
    await first.goto('/cluster-requests');
    await expect(first.getByRole('rowheader')).toHaveText([
      /Delete search-prod.*Production.*Destructive.*−€\d/,
      /Adopt training.*Development/,
    ]);
    await expectNoSidewaysScrolling(first);
    await expectAccessible(first);
    await first.getByRole('link', { name: 'Delete search-prod' }).click();
  });

  await test.step('the first vote takes the typed name, and no scrolling', async () => {
    await expect(
      first.getByText('<b>Replaced</b> by the new search'),
    ).toBeVisible();
    await expect(button(first, 'Approve')).toBeInViewport({ ratio: 1 });
    await expectNoSidewaysScrolling(first);
    await expectAccessible(first);
    await approve(first, { typed: production.name });
    await expect(region(first, 'Decision')).toContainText(
      /1 of 2 approvals from platform.*platform-2 can approve.*You have already voted/,
    );
  });

  await test.step('the next waiting request is offered', async () => {
    await first.getByRole('link', { name: 'Next request' }).click();
    await expect(region(first, 'Decision')).toContainText(
      'No rule can approve this by itself',
    );
    await approve(first, { typed: development.name });
    await expect(
      first.getByText('No other request awaits your vote'),
    ).toBeVisible();
  });

  await test.step('the second vote lets the deletion run', async () => {
    expect(await api.getRequest(deletion.id)).toMatchObject({
      state: 'pending',
    });
    await second.goto(`/cluster-requests/${deletion.id}`);
    await approve(second, { typed: production.name });
    await expect(region(second, 'Decision')).toContainText('2 of 2 approvals');
    await expect(region(second, 'Steps')).toContainText('Done');
  });

  await test.step('waking a small development cluster needs nobody', async () => {
    await whenClosed(developer, lesser.id);
    const { id } = await api.createRequest({
      ...development,
      operation: 'operate',
      action: 'wake',
    });
    await first.goto(`/cluster-requests/${id}`);
    await expect(region(first, 'Decision')).toContainText(
      'Approved automatically by rule sandbox-small.',
    );
  });
});

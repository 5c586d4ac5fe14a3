import { expect, type Locator, type Page } from '@playwright/test';
import { eventually } from '../system/harness/eventually';
import * as session from '../system/harness/session';
import { button, expectAccessible, region, test } from './fixtures';

test.use({ contextOptions: { reducedMotion: 'reduce' } });

// No other spec reads its history.
const cluster = { target: 'sandbox-gardener-next', name: 'intranet' };
const forms = ['gardener', 'rke', 'rancher', 'mirantis', 'puppet', 'openshift'];

async function tabTo(page: Page, target: Locator) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 120; presses++) {
    if (await target.evaluate(each => each === document.activeElement)) break;
    await page.keyboard.press('Tab');
  }
  await expect(target).toBeFocused();
}

async function pressByKeyboard(page: Page, target: Locator) {
  await tabTo(page, target);
  await page.keyboard.press('Enter');
}

async function inspect(page: Page, path: string, text: string | RegExp) {
  await test.step(path, async () => {
    await page.goto(path);
    await expect(page.getByText(text).first()).toBeVisible();
    await expect(page.getByText(/^Loading /)).toHaveCount(0);
    const name = path.slice(1).replace(/\W+/g, '-');
    await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
    // Around a form is the scaffolder's own page, whose tabs have a fault.
    await expectAccessible(page, path.startsWith('/create') ? 'form' : 'html');
  });
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`every page passes axe in the ${colorScheme} theme`, async ({
    baseURL,
    signIn,
  }) => {
    test.slow();
    const { cluster: api } = await session.signIn(baseURL!, 'developer');
    await eventually(() => api.getCluster(cluster));
    const { id } = await api.createRequest({ ...cluster, operation: 'adopt' });
    const page = await signIn('platform-1');
    await page.emulateMedia({ colorScheme });

    try {
      await inspect(page, '/cluster-overview', /clusters at a glance/);
      await inspect(page, '/clusters', 'analytics');
      await inspect(
        page,
        '/clusters/sandbox-gardener/shop-prod',
        'Worker pools',
      );
      await inspect(page, '/cluster-requests', cluster.name);
      await inspect(page, `/cluster-requests/${id}`, 'Awaiting approval');
      await inspect(page, '/cluster-campaigns', 'Campaigns');
      await inspect(page, '/cluster-campaigns/new', /clusters match/);
      await inspect(page, '/cluster-targets', 'project ma-24');
      await inspect(page, '/cluster-audit', 'Report');
      for (const provider of forms) {
        const path = `/create/templates/default/cluster-${provider}-create`;
        await inspect(page, path, 'Environment');
      }
    } finally {
      await api.cancel(id);
    }
  });
}

test('the overview leads to a cluster, and a request is rejected, by keyboard alone', async ({
  baseURL,
  signIn,
}) => {
  const { cluster: api } = await session.signIn(baseURL!, 'developer');
  await eventually(() => api.getCluster(cluster));
  const { id } = await api.createRequest({ ...cluster, operation: 'adopt' });
  const page = await signIn('platform-1');
  const link = (name: string | RegExp) => page.getByRole('link', { name });

  await page.goto('/cluster-overview');
  await pressByKeyboard(page, link(/^\d+ Unhealthy$/).first());
  await expect(page).toHaveURL('/clusters?health=unhealthy');
  const rows = page.getByRole('grid', { name: 'Clusters' }).getByRole('row');
  await expect(rows.nth(1)).toContainText('Unhealthy');
  // A table is one stop for Tab, and its rows are reached by the arrow keys.
  await pressByKeyboard(page, rows.nth(1));
  await expect(region(page, 'Worker pools')).toBeVisible();

  await page.goto(`/cluster-requests/${id}`);
  await pressByKeyboard(page, button(page, 'Reject'));
  await tabTo(page, page.getByRole('dialog').getByRole('textbox'));
  await page.keyboard.type('Not yet');
  await pressByKeyboard(
    page,
    page.getByRole('dialog').getByRole('button', { name: /^Reject/ }),
  );
  await expect
    .poll(async () => (await api.getRequest(id)).state)
    .toBe('rejected');

  await page.goto('/cluster-targets');
  await expect(page.getByText('project ma-24')).toBeVisible();
  const checked = page.waitForResponse(/sandbox-gardener\/check$/);
  await pressByKeyboard(page, button(page, 'Check again').first());
  expect((await checked).ok()).toBe(true);
});

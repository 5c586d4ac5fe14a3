import { expect, type Page } from '@playwright/test';
import { startGarden } from '@slipway/sandbox';
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Cleanups } from '../system/harness/Cleanups';
import { repository } from '../system/harness/folders';
import { type Portal, startPortal } from '../system/harness/portal';
import { button, choose, expectAccessible, test as base } from './fixtures';

const shoots = 10_000;
const cleanups = new Cleanups();
let portal: Portal;

// This file has a portal of its own, so that no other meets its clusters.
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright requires the pattern.
  baseURL: ({}, use) => use(portal?.url),
});
test.use({ contextOptions: { reducedMotion: 'reduce' } });

test.beforeAll(async () => {
  const garden = cleanups.add(
    await startGarden({
      generation: 'v1.149',
      fleet: { shoots, changesPerSecond: 100 },
      reconcile: false,
    }),
  );
  portal = cleanups.add(
    await startPortal(
      { garden: { kubeconfig: garden.kubeconfig(), sandbox: true } },
      parse(readFileSync(`${repository}/packages/app/app-config.yaml`, 'utf8')),
      // The timing and the log that users get.
      { command: [`${repository}/packages/backend/src/index.ts`], timing: {} },
    ),
  );
});

test.afterAll(() => cleanups.run());

const isList = (url: string) =>
  new URL(url).pathname === '/api/cluster/clusters';

const nextRefresh = (page: Page) =>
  page.waitForResponse(response => isList(response.url()));

test('the Clusters page stays usable while 10,000 clusters change', async ({
  signIn,
  signals,
}, testInfo) => {
  const page = await signIn('platform-1');
  const names = page.getByRole('grid', { name: 'Clusters' }).getByRole('link');
  const search = page.getByRole('searchbox', { name: 'Search by name' });
  const heard = () =>
    signals.filter(name => name === 'cluster:clusters').length;
  let fetches = 0;
  page.on('request', request => {
    if (isList(request.url())) fetches++;
  });
  await expect(page.getByText('10,000 clusters')).toBeVisible({
    timeout: 120_000,
  });

  await test.step('a stream of signals costs few fetches, and neither the page nor the focus', async () => {
    await button(page, 'Next table page').press('Enter');
    await expect(names.first()).toHaveText('fleet-00021');
    const row = await page.getByRole('row').nth(1).elementHandle();
    await row.focus();

    const before = { fetches, heard: heard() };
    await expect.poll(heard).toBeGreaterThan(before.heard + 30);
    expect(fetches - before.fetches).toBeGreaterThan(0);
    expect(fetches - before.fetches).toBeLessThan((heard() - before.heard) / 3);

    // The very same element, so the table was never replaced.
    expect(
      await row.evaluate(
        element => element === element.ownerDocument.activeElement,
      ),
    ).toBe(true);
    await expect(page.getByText('21 - 40 of 10000')).toBeVisible();
  });

  await test.step('a search is typed across a refresh', async () => {
    await search.pressSequentially('fleet-09');
    await expect(page.getByText('1,000 clusters')).toBeVisible();
    await nextRefresh(page);
    await page.keyboard.type('99');
    await expect(search).toHaveValue('fleet-0999');
    await expect(names).toHaveCount(10);
  });

  await test.step('a heading sorts, and the export follows the list', async () => {
    await page.getByRole('columnheader', { name: 'Name' }).click();
    await expect(names.first()).toHaveText('fleet-09999');
    await expect(page).toHaveURL('/clusters?q=fleet-0999&order=desc');

    const download = page.waitForEvent('download');
    await button(page, 'Export CSV').click();
    const csv = readFileSync(await (await download).path(), 'utf8');
    expect([...new Set(csv.match(/fleet-\d+/g))]).toEqual(
      await names.allTextContents(),
    );
    await button(page, 'Clear filters').click();
  });

  await test.step('the least healthy come first', async () => {
    await choose(page, 'Order', 'Least healthy first');
    await expect(page).toHaveURL('/clusters?sort=health');
    await expect(page.getByText('10,000 clusters')).toBeVisible();
    await expect(page.getByRole('row').nth(1)).toContainText(
      /Degraded|Unhealthy/,
    );
    await expectAccessible(page, 'main');
    await page.screenshot({ path: testInfo.outputPath('fleet.png') });
  });

  await test.step('rows wait under the pointer, and a click opens the one aimed at', async () => {
    await names.first().hover();
    const aimedAt = await names.allTextContents();
    await expect(
      page.getByText('No longer on this page').first(),
    ).toBeVisible();
    expect(await names.allTextContents()).toEqual(aimedAt);

    await names.first().click();
    await expect(page.getByRole('heading', { name: aimedAt[0] })).toBeVisible();
    await page.goBack();
    await expect(button(page, 'Least healthy first Order')).toBeVisible();
  });

  await test.step('the catalog has been given every cluster', async () => {
    const given = () =>
      portal.database.query(
        db =>
          db('refresh_state')
            .whereLike('entity_ref', 'resource:garden/%')
            .count()
            .first(),
        'catalog',
      );
    await expect
      .poll(given, { timeout: 120_000 })
      .toEqual({ count: `${shoots}` });
  });
});

import { expect, type Page } from '@playwright/test';
import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { eventually } from '../system/harness/eventually';
import { repository } from '../system/harness/folders';
import * as session from '../system/harness/session';
import {
  button,
  choose,
  expectAccessible,
  openFromSidebar,
  test,
} from './fixtures';

const cluster = { target: 'sandbox-gardener-next', name: 'edge-canary' };

test.use({ contextOptions: { reducedMotion: 'reduce' } });

async function download(page: Page, label: string) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button(page, label).click(),
  ]);
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  return readFileSync(path, 'utf8');
}

test('an auditor finds who allowed a change, and proves the log offline', async ({
  baseURL,
  signIn,
}) => {
  // The catalog and the inventory lag behind a portal that has just started.
  const request = await eventually(async () => {
    const developer = await session.signIn(baseURL!, 'developer');
    return developer.cluster.createRequest({ ...cluster, operation: 'adopt' });
  });
  const { digest } = request.plan;
  const approver = await session.signIn(baseURL!, 'platform-1');
  const { updatedAt } = await approver.cluster.approve(request.id, { digest });
  const day = updatedAt.slice(0, 10);

  const page = await signIn('auditor');
  const row = page.getByRole('row').filter({ hasText: cluster.name });

  await test.step('the report of one day has the changes of that day', async () => {
    await openFromSidebar(page, 'Audit');
    await expect(row).toContainText('By platform-1 (platform)');
    await page.goto(`/cluster-audit?from=${day}&to=${day}`);
    await choose(page, 'Target', cluster.target);
    await page.getByRole('button', { name: /^Emergency/ }).click();
    await expect(page.getByText('No changes match')).toBeVisible();
    await page.getByRole('button', { name: /^Approved/ }).click();
    await expect(row).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('its CSV has the rows shown, in a form that Excel reads', async () => {
    const [header, ...rows] = (await download(page, 'Download CSV'))
      .trimEnd()
      .split('\r\n');
    expect(header).toMatch(/^\ufeff"Entry"/);
    expect(rows).toEqual([expect.stringContaining(digest)]);
  });

  await test.step("on a phone, the request's entries give the digest and the groups", async () => {
    await page.setViewportSize({ width: 390, height: 760 });
    await row.getByRole('link', { name: 'Log entries' }).click();
    await row
      .filter({ hasText: 'request.approved' })
      .getByRole('button')
      .click();
    const details = page.getByRole('dialog');
    await expect(details.getByText(digest, { exact: true })).toBeVisible();
    await expect(details).toContainText('platform-1 (platform)');
    await expectAccessible(page);
    await page.keyboard.press('Escape');
  });

  await test.step("the portal verifies the log, and the page's command its export", async () => {
    await page.getByRole('tab', { name: 'Verify and export' }).click();
    await button(page, 'Verify').click();
    await expect(page.getByText('The log verifies')).toBeVisible();
    expect(await download(page, 'Download the signed log')).toContain(digest);
    await download(page, 'Download the public key');
    const command = await page
      .getByRole('group', { name: 'the command' })
      .innerText();
    const { stdout } = await promisify(exec)(
      command
        .replace('slipway-verify-audit ', 'npm run verify-audit -- ')
        .replaceAll('~/Downloads', '"$DOWNLOADS"'),
      {
        cwd: repository,
        env: { ...process.env, DOWNLOADS: test.info().outputDir },
      },
    );
    expect(stdout).toMatch(/^OK: entries 1 to \d+/m);
  });
});

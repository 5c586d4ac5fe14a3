import { type Browser, expect, type Page, test } from '@playwright/test';
import { startGarden } from '@slipway/sandbox';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { button, openFromSidebar, region } from '../browser/fixtures';
import { approve, order, state } from '../browser/requesting';
import { Cleanups } from '../system/harness/Cleanups';
import { eventually } from '../system/harness/eventually';
import { followInstallPage } from './installPage';
import { StockApp, type Template } from './StockApp';

const systems: { system: string; template: Template; except: string }[] = [
  { system: 'new', template: 'default-app', except: 'Classic frontend system' },
  { system: 'classic', template: 'legacy-app', except: 'New frontend system' },
];

const cleanups = new Cleanups();
test.afterEach(() => cleanups.run());

async function enter(browser: Browser, app: StockApp): Promise<Page> {
  await eventually(async () => {
    const answer = await fetch(`${app.url}/api/auth/guest/refresh`);
    const { token } = (await answer.json()).backstageIdentity;
    const me = await fetch(`${app.url}/api/cluster/me`, {
      headers: { authorization: `Bearer ${token}` },
    });
    // The catalog takes in its people some seconds after the first start.
    expect((await me.json()).groups).toHaveLength(1);
  });
  const context = await browser.newContext({ baseURL: app.url });
  await context.route(
    ({ origin }) => origin !== app.url,
    route => route.abort(),
  );
  const page = await context.newPage();
  await page.goto('/clusters');
  await button(page, 'Enter').click();
  await expect(
    page.getByRole('heading', { name: 'All clusters' }),
  ).toBeVisible();
  return page;
}

const keepPicture = (page: Page, name: string) =>
  page.screenshot({ path: test.info().outputPath(`${name}.png`) });

for (const { system, template, except } of systems) {
  test(`a cluster is ordered and approved in a stock app on the ${system} frontend system`, async ({
    browser,
  }) => {
    const garden = cleanups.add(
      await startGarden({ generation: 'v1.107', operationMs: 3000 }),
    );
    const app = cleanups.add(await StockApp.create(template));

    await test.step('the install page is followed, and the app compiles', async () => {
      await followInstallPage(app, { except });
      writeFileSync(
        join(app.folder, 'secrets/my-project.kubeconfig'),
        garden.kubeconfig(),
      );
      await app.shell(`
        yarn tsc
        yarn backstage-cli config:check --lax
        yarn workspace backend slipway-verify-audit --help
        yarn workspace backend slipway-recover-secrets --help
        yarn workspace app build`);
    });

    await app.startAs('developer');
    const developer = await enter(browser, app);

    await test.step('the Create page has the one form, and no run template', async () => {
      await openFromSidebar(developer, 'Create');
      await expect(
        developer.getByRole('heading', {
          name: /^(Create|Run) .*(cluster|approved)/,
        }),
      ).toHaveText(['Create a Gardener cluster']);
    });

    await test.step('the developer orders a cluster', async () => {
      await openFromSidebar(developer, 'Clusters');
      await developer
        .getByRole('link', { name: 'Request a cluster' })
        .first()
        .click();
      await developer.getByRole('textbox', { name: /^Name/ }).fill('shop');
      await expect(
        developer.getByRole('checkbox', { name: 'nova' }),
      ).toBeChecked();
      await keepPicture(developer, 'form');
      await button(developer, 'Next').click();
      await order(developer);
    });

    const request = developer.url();
    await developer.close();
    await app.startAs('approver');
    const approver = await enter(browser, app);

    await test.step('the platform team approves it, and it comes up', async () => {
      await approve(approver, { at: request });
      await expect(state(approver, 'Succeeded')).toBeVisible();
      await keepPicture(approver, 'request');
    });

    await test.step('every page opens, and the catalog has the cluster', async () => {
      for (const [item, text] of [
        ['Overview', '1 cluster at a glance'],
        ['Campaigns', 'No campaigns'],
        ['Audit', 'shop'],
        ['Targets', 'project ma-24'],
        ['Clusters', 'Managed · development'],
      ]) {
        await openFromSidebar(approver, item);
        await expect(approver.getByText(text).first()).toBeVisible();
      }
      await keepPicture(approver, 'clusters');
      await approver.goto('/catalog/my-project/resource/shop');
      await expect(region(approver, 'Cluster status')).toContainText('Healthy');
      await keepPicture(approver, 'entity');
    });

    await approver.close();
    expect(app.output).toContain('missing rights: none');
  });
}

import { expect, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { button, expectAccessible, region, test } from './fixtures';
import {
  approve,
  openChangeForm,
  requestDeletion,
  state,
  submitChange,
} from './requesting';

const name = 'shop-staging';
const entityTab = `/catalog/sandbox-gardener/resource/${name}/cluster`;

async function carryOut(
  page: Page,
  title: string,
  request: { at: string; typed?: string },
) {
  await approve(page, request);
  await expect(page.getByRole('heading', { name: title })).toBeVisible();
  await expect(state(page, 'Succeeded')).toBeVisible();
}

test('a team adopts a cluster, then uses, scales and deletes it from its entity page', async ({
  signIn,
}) => {
  const developer = await signIn('developer');
  const approver = await signIn('platform-1');

  await test.step('the team adopts it, and only then has access', async () => {
    // The catalog lags behind a portal that has just started.
    await expect(async () => {
      await developer.goto(entityTab);
      await expect(region(developer, 'Access')).toContainText(
        'Only members of platform',
        { timeout: 10_000 },
      );
    }).toPass();
    await button(developer, 'Adopt').click();
    await carryOut(approver, `Adopt ${name}`, {
      at: await submitChange(developer),
    });
  });

  await test.step('a kubeconfig is downloaded, and the first commands name it', async () => {
    await developer.goto(entityTab);
    const downloading = developer.waitForEvent('download');
    await button(developer, 'Download kubeconfig').click();
    const download = await downloading;
    expect(await readFile(await download.path(), 'utf8')).toMatch(
      /kind: Config/,
    );
    await expect(region(developer, 'Access')).toContainText(
      `KUBECONFIG=~/Downloads/${download.suggestedFilename()}`,
    );
    await expectAccessible(developer);
  });

  const maximum = developer
    .getByRole('textbox', { name: 'Maximum nodes' })
    .first();

  await test.step('a request to scale is rejected', async () => {
    await openChangeForm(developer, 'Scale');
    await maximum.fill('40');
    await approver.goto(await submitChange(developer));
    await expect(approver.getByRole('list', { name: 'Changes' })).toContainText(
      /No disruption.*maximum\d+40/,
    );
    await button(approver, 'Reject').click();
    await approver.getByRole('dialog').getByLabel('Comment').fill('Too many');
    await button(approver, 'Reject request').click();
  });

  await test.step('and approved once it is edited', async () => {
    await developer.getByRole('link', { name: 'Edit and resubmit' }).click();
    await expect(maximum).toHaveValue('40');
    await maximum.fill('7');
    await carryOut(approver, `Scale ${name}`, {
      at: await submitChange(developer),
    });
    await developer.goto(entityTab);
    await expect(region(developer, 'Worker pools')).toContainText(/Nodes\d+–7/);
  });

  await test.step('deleting takes its name, and shows what depends on it', async () => {
    const at = await requestDeletion(developer, name);
    await expect(
      developer.getByRole('list', { name: 'Dependents' }).getByRole('link'),
    ).toHaveText('shop');
    await expectAccessible(developer);
    await carryOut(approver, `Delete ${name}`, { at, typed: name });
  });

  await test.step('its history stays', async () => {
    await developer.getByRole('link', { name: 'See its history' }).click();
    await expect(developer.getByText('This cluster was deleted')).toBeVisible();
    await expect(region(developer, 'History').getByRole('link')).toHaveText(
      ['Delete', 'Scale', 'Scale', 'Adopt'].map(verb => `${verb} ${name}`),
    );
  });
});

import { expect, type Page } from '@playwright/test';
import { button, expectAccessible, region, test } from './fixtures';
import {
  approve,
  openChangeForm,
  openOrderForm,
  order,
  requestDeletion,
  state,
  submitChange,
} from './requesting';

const name = 'on-puppet';
const extra = 'node2.sandbox.test';

async function addHosts(page: Page, list: string) {
  await page.getByLabel('Hosts to add').fill(list);
  await button(page, 'Add these hosts').click();
}

async function expectHealthy(page: Page, hosts: number) {
  await expect(state(page, 'Succeeded')).toBeVisible();
  await page.getByRole('link', { name: 'Open cluster' }).click();
  await expect(region(page, 'Status')).toContainText(/Ready.*Healthy/);
  await expect(region(page, 'Hosts').getByRole('listitem')).toHaveText(
    Array(hosts).fill(/^\s*Ready/),
  );
}

test("a cluster on Puppet's hosts goes from its form to healthy, gains and loses a node, and is deleted", async ({
  signIn,
}) => {
  test.slow();
  const developer = await signIn('developer');
  const approver = await signIn('platform-1');

  await test.step('a name and a pasted list of hosts make a healthy cluster', async () => {
    await openOrderForm(developer, 'Puppet');
    await expect(developer.getByText(/^The site runs/)).toBeVisible();
    await developer.getByRole('textbox', { name: /^Name/ }).fill(name);
    await addHosts(developer, 'cp1.sandbox.test server\nnode1.sandbox.test');
    await expect(developer.getByText('The plan has no errors')).toBeVisible();
    await developer.getByRole('button', { name: /^Networks/ }).click();
    await expect(developer.getByLabel('Second pod network')).toBeVisible();
    // The scaffolder's own tab, above the form, points at a panel that is not there.
    await expectAccessible(developer, 'form');

    await button(developer, 'Next').click();
    await order(developer);
    await approve(approver, { at: developer.url() });
    await expectHealthy(developer, 2);
    await expectAccessible(developer);
  });

  await test.step('a node joins', async () => {
    await openChangeForm(developer, 'Add nodes');
    await addHosts(developer, extra);
    await approve(approver, { at: await submitChange(developer) });
    await expectHealthy(developer, 3);
  });

  await test.step('and leaves', async () => {
    await openChangeForm(developer, 'Remove nodes');
    await developer
      .getByRole('group', { name: 'Nodes to remove' })
      .getByText(extra, { exact: true })
      .click();
    await approve(approver, { at: await submitChange(developer), typed: name });
    await expectHealthy(developer, 2);
    await expect(region(developer, 'Hosts')).not.toContainText(extra);
  });

  await test.step('its data goes once the owner confirms that the hosts have run', async () => {
    const at = await requestDeletion(developer, name);
    await approve(approver, { at, typed: name });
    await expect(region(developer, 'Confirmation')).toBeVisible();
    await expect(state(developer, 'Waiting for a person')).toBeVisible();
    await expectAccessible(developer);
    await button(developer, 'Confirm').click();
    await expect(state(developer, 'Succeeded')).toBeVisible();
    await expect(
      developer.getByText('The cluster no longer exists.'),
    ).toBeVisible();
  });
});

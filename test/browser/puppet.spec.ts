import { expect, type Page } from '@playwright/test';
import {
  button,
  expectAccessible,
  openFromSidebar,
  region,
  test,
} from './fixtures';

const name = 'on-puppet';
const extra = 'node2.sandbox.test';

const state = (page: Page, word: string) =>
  page.getByRole('status').getByText(word, { exact: true });

async function addHosts(page: Page, list: string) {
  await page.getByLabel('Hosts to add').fill(list);
  await button(page, 'Add these hosts').click();
}

async function openForm(page: Page, form: string) {
  await button(page, 'Change').click();
  await page.getByRole('menuitem', { name: form }).click();
}

async function submit(page: Page, label = 'Submit request') {
  await page.getByRole('dialog').getByLabel('Reason').fill('A trial');
  await button(page, label).click();
  await expect(page).toHaveURL(/cluster-requests/);
}

async function approve(
  page: Page,
  request: string,
  { destructive = false } = {},
) {
  await page.goto(request);
  await button(page, 'Approve').click();
  if (destructive) await page.getByLabel(`Type ${name} to confirm`).fill(name);
  await button(page, 'Approve plan').click();
  await expect(page.getByRole('dialog')).toBeHidden();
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
    await openFromSidebar(developer, 'Clusters');
    await button(developer, 'Request a cluster').click();
    await developer.getByRole('menuitem', { name: 'Puppet' }).click();
    await expect(developer.getByText(/^The site runs/)).toBeVisible();
    await developer.getByRole('textbox', { name: /^Name/ }).fill(name);
    await addHosts(developer, 'cp1.sandbox.test server\nnode1.sandbox.test');
    await expect(developer.getByText('The plan has no errors')).toBeVisible();
    await developer.getByRole('button', { name: /^Networks/ }).click();
    await expect(developer.getByLabel('Second pod network')).toBeVisible();
    // The scaffolder's own tab, above the form, points at a panel that is not there.
    await expectAccessible(developer, 'form');

    await button(developer, 'Next').click();
    await expect(developer.getByText('Who must approve')).toBeVisible();
    await developer.getByRole('textbox', { name: 'Reason' }).fill('A trial');
    await button(developer, 'Review').click();
    await button(developer, 'Request cluster').click();
    await button(developer, 'Open the request').click();
    await expect(state(developer, 'Awaiting approval')).toBeVisible();
    await approve(approver, developer.url());
    await expectHealthy(developer, 2);
    await expectAccessible(developer);
  });

  await test.step('a node joins', async () => {
    await openForm(developer, 'Add nodes');
    await addHosts(developer, extra);
    await submit(developer);
    await approve(approver, developer.url());
    await expectHealthy(developer, 3);
  });

  await test.step('and leaves', async () => {
    await openForm(developer, 'Remove nodes');
    await developer
      .getByRole('group', { name: 'Nodes to remove' })
      .getByText(extra, { exact: true })
      .click();
    await submit(developer);
    await approve(approver, developer.url(), { destructive: true });
    await expectHealthy(developer, 2);
    await expect(region(developer, 'Hosts')).not.toContainText(extra);
  });

  await test.step('its data goes once the owner confirms that the hosts have run', async () => {
    await openForm(developer, 'Delete');
    await developer.getByLabel(`Type ${name} to confirm`).fill(name);
    await submit(developer, 'Request deletion');
    await approve(approver, developer.url(), { destructive: true });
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

import { expect, type Locator, type Page } from '@playwright/test';
import { button, openFromSidebar } from './fixtures';

/** The word for the state of a request or a campaign, on its page. */
export const state = (page: Page, word: string): Locator =>
  page.getByRole('status').getByText(word, { exact: true });

export async function openOrderForm(
  page: Page,
  provider: string,
): Promise<void> {
  await openFromSidebar(page, 'Clusters');
  await button(page, 'Request a cluster').click();
  await page.getByRole('menuitem', { name: provider }).click();
}

/** From the second page of the order form, which has the plan, to the request's page. */
export async function order(page: Page, reason = 'A trial'): Promise<void> {
  await expect(page.getByText('Who must approve')).toBeVisible();
  await page.getByRole('textbox', { name: 'Reason' }).fill(reason);
  await button(page, 'Review').click();
  await button(page, 'Request cluster').click();
  await button(page, 'Open the request').click();
  await expect(state(page, 'Awaiting approval')).toBeVisible();
}

export async function openChangeForm(page: Page, form: string): Promise<void> {
  await button(page, 'Change').click();
  await page.getByRole('menuitem', { name: form }).click();
}

/** Gives the address of the new request. */
export async function submitChange(
  page: Page,
  label = 'Submit request',
): Promise<string> {
  await page.getByRole('dialog').getByLabel('Reason').fill('A trial');
  await button(page, label).click();
  await expect(page).toHaveURL(/cluster-requests/);
  return page.url();
}

/** From the cluster's page. Gives the address of the new request. */
export async function requestDeletion(
  page: Page,
  name: string,
): Promise<string> {
  await openChangeForm(page, 'Delete');
  await page.getByLabel(`Type ${name} to confirm`).fill(name);
  return submitChange(page, 'Request deletion');
}

/** Approves the request or campaign on the page, or the one `at` an address. A destructive plan takes a `typed` phrase. */
export async function approve(
  page: Page,
  { at, typed }: { at?: string; typed?: string } = {},
): Promise<void> {
  if (at) await page.goto(at);
  await button(page, 'Approve').click();
  const dialog = page.getByRole('dialog');
  const confirm = dialog.getByRole('button', { name: /^Approve/ });
  if (typed) {
    await expect(confirm).toBeDisabled();
    await dialog.getByLabel(`Type ${typed} to confirm`).fill(typed);
  }
  await confirm.click();
  await expect(dialog).toBeHidden();
}

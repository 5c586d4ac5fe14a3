import { expect, type Page } from '@playwright/test';
import {
  button,
  expectAccessible,
  openFromSidebar,
  region,
  test,
} from './fixtures';

const name = 'on-gcp';
const office = '198.51.100.0/24';
const run = { timeout: 120_000 };

const state = (page: Page, word: string) =>
  page.getByRole('status').getByText(word, { exact: true });

test('an OpenShift cluster goes from its form to healthy, and is deleted', async ({
  signIn,
}) => {
  test.slow();
  const developer = await signIn('developer');
  const approver = await signIn('platform-1');

  await test.step('the form needs only a name and source ranges', async () => {
    await openFromSidebar(developer, 'Clusters');
    await button(developer, 'Request a cluster').click();
    await developer.getByRole('menuitem', { name: 'OpenShift' }).click();
    const api = developer.getByRole('textbox', { name: 'API source ranges' });
    await expect(api).toBeVisible();
    await developer.getByRole('textbox', { name: /^Name/ }).fill(name);
    await expect(api).toHaveAccessibleDescription(/Say which address ranges/);
    await api.fill(office);
    await developer
      .getByRole('textbox', { name: 'Application source ranges' })
      .fill('0.0.0.0/0');
    await expect(developer.getByText('The plan has no errors')).toBeVisible();
    // The scaffolder's own tab, above the form, points at a panel that is not there.
    await expectAccessible(developer, 'form');

    await button(developer, 'Next').click();
    await expect(developer.getByText('Who must approve')).toBeVisible();
    await developer.getByRole('textbox', { name: 'Reason' }).fill('A trial');
    await button(developer, 'Review').click();
    await button(developer, 'Request cluster').click();
    await button(developer, 'Open the request').click();
    await expect(state(developer, 'Awaiting approval')).toBeVisible();
  });

  await test.step('the approver sees what lands in the VPC, and the cluster comes up', async () => {
    await approver.goto(developer.url());
    await expect(
      approver
        .getByRole('grid', { name: 'Resources in sandbox-network' })
        .getByRole('row')
        .filter({ hasText: office }),
    ).toContainText(/Firewall rule .*-api.*tcp 6443/);
    await expectAccessible(approver);
    await button(approver, 'Approve').click();
    await button(approver, 'Approve plan').click();
    await expect(state(developer, 'Succeeded')).toBeVisible(run);
    await developer.getByRole('link', { name: 'Open cluster' }).click();
    await expect(region(developer, 'Status')).toContainText(/Ready.*Healthy/);
    await expect(developer.getByText("Provider's console")).toBeVisible();
    await expect(region(developer, 'Version and schedule')).toHaveText(
      /OpenShift[\d.]+$/,
    );
  });

  await test.step('it is uninstalled', async () => {
    await button(developer, 'Change').click();
    await developer.getByRole('menuitem', { name: 'Delete' }).click();
    await developer.getByLabel(`Type ${name} to confirm`).fill(name);
    await developer.getByRole('dialog').getByLabel('Reason').fill('Done');
    await button(developer, 'Request deletion').click();
    await expect(developer).toHaveURL(/cluster-requests/);

    await approver.goto(developer.url());
    await button(approver, 'Approve').click();
    await approver.getByLabel(`Type ${name} to confirm`).fill(name);
    await button(approver, 'Approve plan').click();
    await expect(state(developer, 'Succeeded')).toBeVisible(run);
    await expect(
      developer.getByText('The cluster no longer exists.'),
    ).toBeVisible();
  });
});

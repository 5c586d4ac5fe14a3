import { expect } from '@playwright/test';
import { button, expectAccessible, region, test } from './fixtures';
import {
  approve,
  openOrderForm,
  order,
  requestDeletion,
  state,
} from './requesting';

const name = 'on-gcp';
const office = '198.51.100.0/24';
const run = { timeout: 120_000 };

test('an OpenShift cluster goes from its form to healthy, and is deleted', async ({
  signIn,
}) => {
  test.slow();
  const developer = await signIn('developer');
  const approver = await signIn('platform-1');

  await test.step('the form needs only a name and source ranges', async () => {
    await openOrderForm(developer, 'OpenShift');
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
    await order(developer);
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
    await approve(approver);
    await expect(state(developer, 'Succeeded')).toBeVisible(run);
    await developer.getByRole('link', { name: 'Open cluster' }).click();
    await expect(region(developer, 'Status')).toContainText(/Ready.*Healthy/);
    await expect(developer.getByText("Provider's console")).toBeVisible();
    await expect(region(developer, 'Version and schedule')).toHaveText(
      /OpenShift[\d.]+$/,
    );
  });

  await test.step('it is uninstalled', async () => {
    const at = await requestDeletion(developer, name);
    await approve(approver, { at, typed: name });
    await expect(state(developer, 'Succeeded')).toBeVisible(run);
    await expect(
      developer.getByText('The cluster no longer exists.'),
    ).toBeVisible();
  });
});

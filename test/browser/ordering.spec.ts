import { expect } from '@playwright/test';
import { button, choose, openFromSidebar, region, test } from './fixtures';
import { approve, order, state } from './requesting';

test('a developer orders a cluster, the platform team approves it, and it comes up', async ({
  signIn,
  signals,
}) => {
  const developer = await signIn('developer');
  const approver = await signIn('platform-1');

  await test.step("the Create page offers each provider's form and hides the run templates", async () => {
    await openFromSidebar(developer, 'Create');
    const forms = developer.getByRole('heading', {
      name: /^Create an? .*cluster/,
    });
    const card = developer
      .getByTestId('template-card-actions')
      .locator('..')
      .filter({ hasText: 'Create a Gardener cluster' });
    await expect(card).toBeVisible();
    await expect(forms).toHaveCount(6);
    await expect(button(developer, 'Choose')).toHaveCount(6);
    await card.getByRole('button', { name: 'Choose' }).click();
  });

  await test.step('the developer picks from what the target offers', async () => {
    await choose(developer, 'Target', /1\.107/);
    await developer.getByRole('textbox', { name: /^Name/ }).fill('shop');
    await choose(developer, 'Kubernetes version', /^1\.30\./);
    await choose(developer, 'Machine type', /SCS-4V/);
    await expect(
      developer.getByRole('checkbox', { name: 'nova' }),
    ).toBeChecked();
    await developer.getByRole('button', { name: 'Next' }).click();
  });

  await test.step('and sees the plan before submitting', async () => {
    await expect(developer.getByText('Who must approve')).toBeVisible();
    await expect(developer.getByText(/1\.30\.\d+/).first()).toBeVisible();
    await order(developer, 'Load tests');
    await expect(
      developer.getByRole('button', { name: 'Approve' }),
    ).toBeDisabled();
  });

  await test.step('the approver is notified, reads the plan and approves it', async () => {
    await openFromSidebar(approver, 'Notifications');
    await approver.getByRole('link', { name: /create .*shop$/ }).click();
    await expect(
      approver.getByRole('heading', { name: 'What will change' }),
    ).toBeVisible();
    await expect(region(approver, 'The cluster')).toContainText('SCS-4V');
    await expect(approver.getByText('Load tests').first()).toBeVisible();
    await approve(approver);
  });

  await test.step("the developer's page follows the progress without a reload", async () => {
    const bar = developer.getByRole('progressbar', { name: 'Progress' });
    const progress = async () => Number(await bar.getAttribute('value'));
    const first = await progress();
    await expect.poll(progress, { intervals: [200] }).toBeGreaterThan(first);
    // Slow polling alone would move the bar too.
    expect(signals).toContain('cluster:clusters');
    await expect(state(developer, 'Succeeded')).toBeVisible();
  });

  await test.step('each step has its log', async () => {
    for (const title of ['Verify access to the project', 'Apply the Shoot']) {
      await developer.getByRole('button', { name: `Done ${title}` }).click();
      await expect(developer.getByLabel(`Log of ${title}`)).toContainText(
        /\d\d:\d\d:\d\d \w+/,
      );
    }
  });

  await test.step('the Clusters page finds it', async () => {
    await openFromSidebar(developer, 'Clusters');
    await developer
      .getByRole('searchbox', { name: 'Search by name' })
      .fill('shop');
    await expect(developer).toHaveURL(/q=shop/);
    const row = developer.getByRole('row').filter({
      has: developer.getByRole('link', { name: 'shop', exact: true }),
    });
    await expect(row).toContainText(/Managed.*Ready.*Healthy.*1\.30\..*team-a/);
    await row.getByRole('link', { name: 'shop' }).click();
  });

  await test.step('and so does the catalog, with a status card and a tab', async () => {
    await developer.getByRole('link', { name: 'View in catalog' }).click();
    await expect(developer).toHaveURL(
      '/catalog/sandbox-gardener/resource/shop',
    );
    await expect(
      developer.getByRole('heading', { name: 'Cluster status' }),
    ).toBeVisible();
    await expect(developer.getByText('Healthy', { exact: true })).toBeVisible();
    await developer.getByRole('link', { name: 'Cluster', exact: true }).click();
    await expect(
      developer.getByRole('region', { name: 'Worker pools' }),
    ).toContainText('SCS-4V');
  });
});

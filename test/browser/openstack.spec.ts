import { expect } from '@playwright/test';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { button, choose, expectAccessible, region, test } from './fixtures';
import {
  approve,
  openOrderForm,
  order,
  requestDeletion,
  state,
} from './requesting';

const clusters = [
  { provider: 'Mirantis MCP', name: 'mcp-demo', hasFolder: true },
  { provider: 'RKE', name: 'on-rke' },
  { provider: 'Rancher', name: 'on-rancher' },
];

// The stand-in for MCP's pipeline leaves it there once it has deployed the cluster.
const mcpKubeconfig = join(
  process.env.SLIPWAY_DATA!,
  'sandbox-mirantis/mcp-demo.kubeconfig',
);

// Each stage is started for all three before any is waited for.
test('a cluster of each provider on OpenStack goes from its form to healthy to deleted', async ({
  signIn,
}) => {
  test.slow();
  const developer = await signIn('developer');
  const approver = await signIn('platform-1');
  const requests = new Map<string, string>();

  for (const { provider, name, hasFolder } of clusters) {
    await test.step(`${provider}: the defaults need only a name`, async () => {
      await openOrderForm(developer, provider);
      if (hasFolder) await choose(developer, 'Cluster in the model', name);
      else await developer.getByRole('textbox', { name: /^Name/ }).fill(name);
      await expect(developer.getByText('The plan has no errors')).toBeVisible();
      await developer
        .getByRole('button', { name: /^Cloud provider options/ })
        .click();
      await expect(
        developer.getByRole('group', { name: 'Load balancer' }),
      ).toBeVisible();
      // The scaffolder's own tab, above the form, points at a panel that is not there.
      if (provider === 'RKE') await expectAccessible(developer, 'form');

      await button(developer, 'Next').click();
      await order(developer);
      requests.set(name, developer.url());
      await approve(approver, { at: developer.url() });
    });
  }

  await test.step("Mirantis waits for its owner's kubeconfig", async () => {
    await developer.goto(requests.get('mcp-demo')!);
    await expect(state(developer, 'Waiting for a person')).toBeVisible();
    await expect.poll(() => existsSync(mcpKubeconfig)).toBe(true);
    const choosing = developer.waitForEvent('filechooser');
    await button(developer, 'Attach a kubeconfig').click();
    await (await choosing).setFiles(mcpKubeconfig);
    await expect(state(developer, 'Succeeded')).toBeVisible();
  });

  for (const { provider, name } of clusters) {
    await test.step(`${provider}: it is healthy, and its deletion is approved`, async () => {
      await developer.goto(requests.get(name)!);
      await expect(state(developer, 'Succeeded')).toBeVisible();
      await developer.getByRole('link', { name: 'Open cluster' }).click();
      await expect(region(developer, 'Status')).toContainText(/Ready.*Healthy/);
      await expect(button(developer, 'Operate')).toBeHidden();

      const at = await requestDeletion(developer, name);
      requests.set(name, at);
      await approve(approver, { at, typed: name });
    });
  }

  for (const { provider, name } of clusters) {
    await test.step(`${provider}: it is gone`, async () => {
      await developer.goto(requests.get(name)!);
      await expect(state(developer, 'Succeeded')).toBeVisible();
      await expect(
        developer.getByText('The cluster no longer exists.'),
      ).toBeVisible();
    });
  }
});

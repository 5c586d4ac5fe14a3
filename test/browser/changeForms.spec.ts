import { expect, type Page } from '@playwright/test';
import { findingsOf } from '@slipway/plugin-cluster-common';
import { globSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { Cleanups } from '../system/harness/Cleanups';
import { eventually } from '../system/harness/eventually';
import { repository, sharedFolder } from '../system/harness/folders';
import { startRealGarden } from '../system/harness/garden';
import { type Portal, startPortal } from '../system/harness/portal';
import type { Session } from '../system/harness/session';
import { Team } from '../system/harness/Team';
import { test as base } from './fixtures';

const target = 'garden';
const forms = [
  'Scale',
  'Add or remove a pool',
  'Machine type or image',
  'Upgrade Kubernetes',
  'Maintenance window',
  'Hibernation schedule',
  'High availability',
  'Edit YAML',
  'End date',
  'Hand over',
  'Environment',
];

const cleanups = new Cleanups();
let portal: Portal;
let developer: Session;
let samples: Awaited<ReturnType<typeof importSamples>>;

// This file has a portal of its own, whose target is a real kube-apiserver.
const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright requires the pattern.
  baseURL: ({}, use) => use(portal?.url),
});
test.use({ contextOptions: { reducedMotion: 'reduce' } });

/** Some samples share a name, so each gets a new one. */
async function importSamples() {
  const folder = sharedFolder('samples/gardener');
  const specs = [];
  for (const file of globSync('*/*', { cwd: folder }).sort()) {
    const text = readFileSync(`${folder}/${file}`, 'utf8');
    const { items } = await developer.cluster
      .importText({ text })
      .catch(error => {
        if (findingsOf(error).length === 0) throw error;
        return { items: [] };
      });
    specs.push(
      ...items.map(({ spec }) => ({ file, spec: spec.spec as object })),
    );
  }
  return specs.map((sample, index) => ({ ...sample, name: `s${index}` }));
}

async function saveUntouched(page: Page, form: string) {
  await page.getByRole('button', { name: 'Change', exact: true }).click();
  await page.getByRole('menuitem', { name: form }).press('Enter');
  const dialog = page
    .getByRole('dialog')
    .filter({ hasText: 'What will happen' });
  // An input that tidied its value would do so once it has its choices, or is left.
  await expect(dialog.getByText('Asking the target')).toBeHidden();
  await dialog
    .locator('input, textarea')
    .evaluateAll(inputs => inputs.forEach(input => input.focus()));
  if (form === 'Edit YAML') {
    const yaml = dialog.getByLabel('Spec as YAML');
    await yaml.fill(`${await yaml.inputValue()}# Has the text read back.\n`);
  }
  await dialog.getByLabel('Reason').fill('Untouched');

  await expect(dialog.getByText('Nothing changes')).toBeVisible();
  await expect(
    dialog.getByRole('button', { name: 'Submit request' }),
  ).toBeDisabled();
  await page.keyboard.press('Escape');
}

test.beforeAll(async () => {
  const garden = cleanups.add(await startRealGarden('v1.107'));
  const kubeconfig = await garden.kubeconfig('admin');
  portal = cleanups.add(
    await startPortal(
      { [target]: { kubeconfig } },
      parse(readFileSync(`${repository}/packages/app/app-config.yaml`, 'utf8')),
    ),
  );
  const team = await Team.signIn(portal);
  developer = team.developer;

  samples = await importSamples();
  expect(samples.length).toBeGreaterThan(10);
  for (const { name, spec } of samples) {
    await garden.shoots.create(name, spec);
  }
  const adoptions = [];
  for (const { name } of samples) {
    await eventually(() => developer.cluster.getCluster({ target, name }));
    const request = await team.file({ target, name }, { operation: 'adopt' });
    adoptions.push(await team.approve(request));
  }
  await Promise.all(adoptions.map(request => team.whenSucceeded(request)));
});

test.afterAll(() => cleanups.run());

test("each sample's whole spec, as a patch, plans no change", async () => {
  for (const { file, name } of samples) {
    const { spec } = await developer.cluster.getCluster({ target, name });
    const intent = { operation: 'update', target, name, patch: spec } as const;

    const { changes, findings } = await developer.cluster.plan(intent);

    const errors = findings.filter(({ severity }) => severity === 'error');
    expect
      .soft({ changes, errors }, file)
      .toMatchObject({ changes: [], errors: [{ code: 'no-change' }] });
    await expect(developer.cluster.createRequest(intent)).rejects.toMatchObject(
      { statusCode: 400 },
    );
  }
});

test('each change form of each sample, untouched, plans no change and files nothing', async ({
  signIn,
}) => {
  const page = await signIn('developer');
  const posts: string[] = [];
  page.on('request', request => {
    if (request.method() === 'POST' && request.url().includes('/api/cluster/'))
      posts.push(`${request.url()} ${request.postData()}`);
  });

  for (const { file, name } of samples) {
    await test.step(file, async () => {
      await page.goto(`/clusters/${target}/${name}`);
      for (const form of forms) {
        await test.step(form, () => saveUntouched(page, form));
      }
    });
  }

  expect(posts).toEqual([]);
  const { totalItems } = await developer.cluster.listRequests();
  expect(totalItems, 'only the adoptions').toBe(samples.length);
});

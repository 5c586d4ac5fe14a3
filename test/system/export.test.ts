import { KubeConfig, KubernetesObjectApi } from '@kubernetes/client-node';
import type { Cluster, Plan } from '@slipway/plugin-cluster-common';
import { startGarden } from '@slipway/sandbox';
import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'yaml';
import { Cleanups } from './harness/Cleanups';
import { eventually } from './harness/eventually';
import { makeTemporaryFolder } from './harness/folders';
import { startPortal } from './harness/portal';
import type { Session } from './harness/session';

const annotations = {
  interpolation: '${var.kubeconfig}',
  escaped: '$${a} $$${b} %%{c} %%%{d} $%{e} %${f} ${~g} $ % $$',
  directive: '%{ if true }yes%{ endif }',
  quotes: '"double", \'single\' and \\n',
  marker: 'before\nYAML\n  YAML\nends in $\n${a}\n%{b}\n',
  accent: 'cafe\u0301 \u{1f6a2}',
  placeholder: 'REPLACE_ME',
  version: '1.30',
};

const ref = { target: 'garden', name: '1st-web' };
const cleanups = new Cleanups();
let platform: Session;
let cluster: Cluster;
let yaml: string;
let terraform: Record<string, string>;

function byPath(files: Plan['files'] = []) {
  return Object.fromEntries(files.map(({ path, content }) => [path, content]));
}

/** A folder with the files, and OpenTofu to run in it, cut off from every network. */
function moduleOf(files: Record<string, string>) {
  const prefix = process.env.SLIPWAY_TEST_OPENTOFU;
  if (!prefix) {
    throw new Error('No OpenTofu. Run these tests by `npm run test:system`.');
  }
  const cwd = makeTemporaryFolder('tofu');
  cleanups.add({ stop: async () => rmSync(cwd, { recursive: true }) });
  const write = (path: string, content: string) =>
    writeFileSync(join(cwd, path), content);
  Object.entries(files).forEach(([path, content]) => write(path, content));
  write(
    'tofurc',
    `provider_installation {\n  filesystem_mirror { path = ${JSON.stringify(join(prefix, 'plugins'))} }\n}\n`,
  );

  const isolation = process.getuid?.() === 0 ? '-n' : '-rn';
  const env = {
    PATH: process.env.PATH,
    HOME: cwd,
    CHECKPOINT_DISABLE: '1',
    TF_CLI_CONFIG_FILE: join(cwd, 'tofurc'),
  };
  const tofu = async (...args: string[]) => {
    const command = [isolation, join(prefix, 'bin/tofu'), ...args];
    return (await promisify(execFile)('unshare', command, { cwd, env })).stdout;
  };
  return { tofu, write };
}

beforeAll(async () => {
  const garden = cleanups.add(
    await startGarden({ generation: 'v1.149', existingShoots: true }),
  );
  const portal = cleanups.add(
    await startPortal({ garden: { kubeconfig: garden.kubeconfig() } }),
  );
  platform = await portal.signIn('platform-1');
  const model = await eventually(async () => {
    const { items } = await platform.cluster.listClusters({ phase: 'ready' });
    return platform.cluster.getCluster(items[0]);
  });

  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromString(garden.kubeconfig());
  await KubernetesObjectApi.makeApiClient(kubeconfig).create({
    ...model.spec,
    metadata: { name: ref.name, namespace: garden.namespace, annotations },
  });
  cluster = await eventually(async () => {
    const seen = await platform.cluster.getCluster(ref);
    if (seen.status.phase !== 'ready') throw new Error(seen.status.message);
    return seen;
  });

  const { formats } = await platform.cluster.exportCluster(ref);
  const filesOf = (id: string) =>
    byPath(formats.find(format => format.id === id)?.files);
  yaml = filesOf('yaml')['shoot.yaml'];
  terraform = filesOf('terraform');
}, 300_000);

afterAll(() => cleanups.run());

describe('the exported Terraform', () => {
  it("is valid for the kubectl provider, and in OpenTofu's format", async () => {
    // conda-forge ships a fork of the provider, under another address.
    const versions = terraform['versions.tf'].replace(
      'gavinbunney/kubectl',
      'registry.terraform.io/hashicorp/kubectl',
    );
    const { tofu } = moduleOf({ ...terraform, 'versions.tf': versions });
    await tofu('init');

    expect(JSON.parse(await tofu('validate', '-json'))).toMatchObject({
      valid: true,
      diagnostics: [],
    });
    expect(await tofu('fmt', '-check')).toBe('');
  });

  it('has a heredoc that evaluates to the exported YAML', async () => {
    // The provider plans nothing without its API server, so the body becomes a local.
    const { tofu } = moduleOf({
      'cluster.tf': terraform['cluster.tf'].replace(
        /^resource .*/m,
        'locals {',
      ),
      'output.tf': 'output "body" { value = local.yaml_body }\n',
    });
    await tofu('apply', '-auto-approve');

    const body = JSON.parse(await tofu('output', '-json', 'body'));
    expect(body).toBe(yaml);
    expect(parse(body).metadata.annotations).toEqual(annotations);
  });
});

it.each([
  { name: 'YAML', text: () => yaml },
  { name: 'cluster.tf', text: () => terraform['cluster.tf'] },
  { name: 'whole module', text: () => Object.values(terraform).join('\n') },
])('imports the exported $name as the same spec', async ({ text }) => {
  const { items } = await platform.cluster.importText({ text: text() });

  expect(items).toEqual([
    { provider: 'gardener', name: ref.name, spec: cluster.spec },
  ]);
});

it("has an adoption's removed block forget a resource, not destroy it", async () => {
  const plan = await platform.cluster.plan({ operation: 'adopt', ...ref });
  const removed = byPath(plan.files)['removed.tf'];
  // A built-in type stands in for the one that needs an API server.
  const { tofu, write } = moduleOf({
    'main.tf': 'resource "terraform_data" "_1st_web" {}\n',
  });
  await tofu('apply', '-auto-approve');

  write('main.tf', removed.replace('kubectl_manifest', 'terraform_data'));
  await tofu('plan', '-out=plan');

  const { resource_changes } = JSON.parse(await tofu('show', '-json', 'plan'));
  expect(resource_changes).toMatchObject([{ change: { actions: ['forget'] } }]);
});

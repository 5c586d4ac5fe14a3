/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export what reads its config. */
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { ConfigReader } from '@backstage/config';
import { type ConfigSchema, loadConfigSchema } from '@backstage/config-loader';
import {
  applyPatch,
  campaignChangeSchema,
  clusterReadPermission,
} from '@slipway/plugin-cluster-common';
import {
  machinesSchema,
  openShiftSpecSchema,
  puppetSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { cloneDeepWith, mapValues, merge } from 'lodash';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compileFunction } from 'node:vm';
import { ModuleKind, transpile } from 'typescript';
import { parse } from 'yaml';
import { testKeys } from '../../plugins/cluster-backend/src/__testUtils__/keys';
import { readOwnerRows } from '../../plugins/cluster-backend/src/campaigns/members/csv/readOwnerRows';
import { readSettings } from '../../plugins/cluster-backend/src/config/readSettings';
import { Policy } from '../../plugins/cluster-backend/src/policy/Policy';
import { providers } from '../../plugins/cluster-backend/src/providers';
import { shootSchema } from '../../plugins/cluster-backend/src/providers/gardener/shoot';
import { Hierarchy } from '../../plugins/cluster-backend/src/providers/puppet/repository/Hierarchy';
import { checkCloudOptions } from '../../plugins/cluster-backend/src/providers/shared/openstack/cloudProvider';
import { readCodeBlocks } from './harness/codeBlocks';
import { repository } from './harness/folders';

const manual = readdirSync(join(repository, 'docs'), {
  recursive: true,
  encoding: 'utf8',
}).filter(file => file.endsWith('.md'));
const pages = ['README.md', ...manual.map(page => `docs/${page}`)];
const read = (path: string) => readFileSync(join(repository, path), 'utf8');

let schema: ConfigSchema;

beforeAll(async () => {
  schema = await loadConfigSchema({
    dependencies: [],
    packagePaths: [
      '@slipway/plugin-cluster-backend',
      '@backstage/backend-defaults',
    ].map(name => require.resolve(`${name}/package.json`)),
    excludePackageDependencies: true,
    noUndeclaredProperties: true,
  });
});

/** Holds it to the schemas that Backstage checks, and then reads it as start-up does. */
function expectConfig(example: object) {
  const withKeys = cloneDeepWith(example, value => {
    const [list] = /encryption|signing/.exec(value?.$file) ?? [];
    return list && testKeys[list][0];
  });
  const data = merge(
    {
      app: { baseUrl: '' },
      backend: { baseUrl: '', database: { client: 'pg', connection: '' } },
      cluster: { approvers: ['platform'], keys: { ...testKeys } },
    },
    withKeys,
  );
  schema.process([{ data, context: 'the manual' }]);
  const settings = readSettings(new ConfigReader(data), providers);
  expect(() => new Policy(settings)).not.toThrow();
}

/** For keys that take the place of those in a provider's own example. */
const asPartOf = (provider: string) => (example: object) => {
  const [{ text }] = readCodeBlocks(`docs/providers/${provider}.md`);
  const { targets } = parse(text).cluster;
  expectConfig({
    cluster: { targets: mapValues(targets, own => ({ ...own, ...example })) },
  });
};

function expectCloudOptions(groups: any) {
  expect(checkCloudOptions(groups, { kind: 'external', path: [] })).toEqual({
    options: groups,
    findings: [],
  });
}

function expectOpenStackSpec(spec: any) {
  expect(machinesSchema.safeParse(spec.machines).error).toBeUndefined();
  expectCloudOptions(
    spec.cloudProvider ?? spec.cloud_provider?.openstackCloudProvider ?? {},
  );
}

function expectShootPatch(patch: any) {
  const workers = ['main', 'batch', 'worker'].map(name => ({ name }));
  const patched = applyPatch({ spec: { provider: { workers } } }, patch);
  expect(shootSchema.parse(patched)).toEqual(patched);
}

const fits = (own: { parse(value: unknown): unknown }) => (example: object) =>
  expect(own.parse(example)).toMatchObject(example);

async function expectHierarchy(example: any) {
  const { sources } = await Hierarchy.read({
    read: async () => Buffer.from(JSON.stringify(example)),
    list: () => [],
  } as never);
  expect(sources).toHaveLength(example.hierarchy.length);
}

/** By the first of these keys that an example has. */
const checks: Record<string, (example: any) => unknown> = {
  cluster: expectConfig,
  backend: expectConfig,
  openstack: asPartOf('rke'),
  git: asPartOf('puppet'),
  defaults: asPartOf('puppet'),
  machines: expectOpenStackSpec,
  load_balancer: expectCloudOptions,
  hosts: fits(puppetSpecSchema),
  installConfig: fits(openShiftSpecSchema),
  spec: expectShootPatch,
  owners: fits(campaignChangeSchema),
  // A form's defaults, which are parts of a Shoot's spec.
  targets: ({ targets }) =>
    Object.values(targets).forEach(spec => fits(shootSchema)({ spec })),
  hierarchy: expectHierarchy,
};

const examples = pages
  // The actions' own tests run these.
  .filter(page => page !== 'docs/reference/actions.md')
  .flatMap(page => readCodeBlocks(page).map(block => ({ page, ...block })));
const inLanguage = (...languages: string[]) =>
  examples.filter(({ language }) => languages.includes(language));

it.each(inLanguage('yaml', 'json'))(
  'has a sound example in $page, under "$heading"',
  async ({ text }) => {
    const example = parse(text);
    const kind = Object.keys(checks).find(key => key in example);
    expect(kind).toBeDefined();
    await checks[kind!](example);
  },
);

it('would catch a key that is not there, in either schema', () => {
  expect(() => expectConfig({ cluster: { maxRun: 3 } })).toThrow('maxRun');
  expect(() => expectConfig({ backend: { action: {} } })).toThrow('action');
});

it('has a file of owners that is read without a fault', () => {
  expect(readOwnerRows(inLanguage('csv')[0].text)).toEqual([
    expect.not.objectContaining({ fault: expect.anything() }),
    {
      line: 3,
      target: 'sandbox-gardener',
      name: 'ci-runners',
      owner: 'group:default/team-b',
    },
  ]);
});

it('has a permission policy that does what its page says', async () => {
  const { text } = inLanguage('ts')[0];
  const exported: any = {};
  compileFunction(
    transpile(text, { module: ModuleKind.CommonJS, target: 99 }),
    ['exports', 'require'],
  )(exported, require);
  const decide = (group: string) =>
    new exported.SitePolicy(
      mockServices.userInfo({ ownershipEntityRefs: [group] }),
    ).handle(
      { permission: clusterReadPermission },
      { credentials: mockCredentials.user() },
    );

  expect(await decide('group:default/platform')).toEqual({ result: 'ALLOW' });
  expect((await decide('group:default/team-a')).conditions.anyOf).toMatchObject(
    [
      { params: { claims: ['group:default/team-a'] } },
      { params: { targets: ['lab'] } },
    ],
  );
});

it('lists every page for TechDocs', () => {
  expect(
    read('mkdocs.yml')
      .match(/\S+\.md/g)!
      .sort(),
  ).toEqual(manual.sort());
});

it.each(pages)('has no broken link in %s', page => {
  const anchorsOf = (path: string) =>
    (read(path).match(/(?<=^#+ ).+/gm) ?? []).map(heading =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = (read(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []).filter(
    link => {
      const [file, anchor] = link.split('#');
      const path = file ? join(dirname(page), file) : page;
      // TechDocs has nothing but the folder.
      const leavesManual =
        page.startsWith('docs/') && !path.startsWith('docs/');
      return (
        leavesManual ||
        !existsSync(join(repository, path)) ||
        (anchor && !anchorsOf(path).includes(anchor))
      );
    },
  );
  expect(broken).toEqual([]);
});

import { findingsOf } from '@slipway/plugin-cluster-common';
import { globSync, readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { sharedFolder } from '../../harness/folders';
import type { Session } from '../../harness/session';
import { site } from './site';

const folder = sharedFolder('samples/gardener');

/** All that an import may leave out. */
const droppable = [
  /^status$/,
  /^metadata\.(namespace|uid|resourceVersion|generation|creationTimestamp|managedFields|finalizers)$/,
  /^metadata\.(labels|annotations)\["([\w.]+\.)?gardener\.cloud\/[^"]+"\]$/,
  /^spec\.seedName$/,
];

/** With what else each must lose: a generated domain, or one of two profile fields. */
const imported = Object.entries<string[]>({
  'shoots/aws-three-zones.yaml': [],
  'shoots/azure-zoned-nat.yaml': [],
  'shoots/gcp-dashboard-docs.yaml': [],
  'shoots/gcp-dashboard-form-2021.yaml': [],
  'shoots/gcp-export-hibernated-status.yaml': ['spec.dns.domain'],
  'shoots/gcp-ready-status.yaml': ['spec.cloudProfileName', 'spec.dns.domain'],
  'shoots/local-workerless.yaml': [],
  'shoots/openstack-one-zone.yaml': [],
  'shoots/pske-defaulted-hibernated.yaml': ['spec.dns.domain'],
  'shoots/stackit-three-pools.yaml': ['spec.cloudProfileName'],
  'terraform/pske-kubectl-manifest-heredoc.tf': [],
});

const refused = Object.entries({
  'cloudprofiles/namespaced-reference.yaml':
    /NamespacedCloudProfile .*not a Shoot/,
  'cloudprofiles/openstack-capabilities.yaml': /CloudProfile .*not a Shoot/,
  'cloudprofiles/pluscloud-open.yaml': /CloudProfile .*not a Shoot/,
  'shoots/gcp-template-variables.yaml':
    /^Line 4: \$\{\w+\} is an unfilled placeholder/,
  'shoots/openstack-multi-document-embedded.yaml': /only nested .*line 40/,
  'shoots/openstack-scs-placeholder.yaml':
    /^Line 5: REPLACE_ME is an unfilled placeholder/,
  'shoots/reference-all-fields.yaml':
    /^Line 14: <[\w-]+> is an unfilled placeholder/,
  'terraform/gardener-shoot-resource-aws.tf':
    /^Line 27: gardener_shoot\..* not as a Shoot manifest/,
});

let developer: Session;

beforeAll(() => {
  developer = site.team.developer;
});

function sample(file: string) {
  return readFileSync(`${folder}/${file}`, 'utf8');
}

/** Each scalar and empty collection with its path, found without the importer's code. */
function leaves(value: unknown, path = ''): [string, unknown][] {
  const entries =
    typeof value === 'object' && value ? Object.entries(value) : [];
  if (entries.length === 0) return [[path.slice(1), value]];
  return entries.flatMap(([key, inner]) =>
    leaves(inner, /^\w+$/.test(key) ? `${path}.${key}` : `${path}["${key}"]`),
  );
}

it('expects an outcome for every sample', () => {
  expect([...imported, ...refused].map(([file]) => file).sort()).toEqual(
    globSync('*/*', { cwd: folder }).sort(),
  );
});

it.each(imported)('%s loses only what is listed', async (file, alsoLost) => {
  const text = sample(file);
  const shoot = parse(/<<YAML\n([^]*)^YAML$/m.exec(text)?.[1] ?? text);

  const { items, findings } = await developer.cluster.importText({ text });

  expect(items).toMatchObject([
    { provider: 'gardener', name: shoot.metadata.name },
  ]);
  const listed = findings.map(({ path }) => path);
  const mayDrop = (path: string) => droppable.some(rule => rule.test(path));
  expect(listed.filter(path => !mayDrop(path)).sort()).toEqual(alsoLost);

  const isUnder = (path: string, parent: string) =>
    `${path}.`.startsWith(`${parent}.`);
  const original = leaves(shoot);
  const kept = original.filter(
    ([path]) => !['metadata.name', ...listed].some(each => isUnder(path, each)),
  );
  expect(Object.fromEntries(leaves(items[0].spec))).toEqual(
    Object.fromEntries(kept),
  );
  expect(
    kept.filter(
      ([path]) =>
        mayDrop(path.split('.', 2).join('.')) ||
        mayDrop(path) ||
        isUnder(path, 'status'),
    ),
  ).toEqual([]);
  expect(
    listed.filter(each => !original.some(([path]) => isUnder(path, each))),
  ).toEqual([]);
});

it.each(refused)('%s is refused with its cause', async (file, cause) => {
  const refusal = await developer.cluster
    .importText({ text: sample(file) })
    .catch(error => error);

  expect(refusal).toMatchObject({ statusCode: 400 });
  expect(findingsOf(refusal)).toContainEqual(
    expect.objectContaining({
      severity: 'error',
      message: expect.stringMatching(cause),
    }),
  );
  // The value of every key in the one sample that holds a Secret.
  expect(JSON.stringify(refusal.body)).not.toContain('AAAA');
});

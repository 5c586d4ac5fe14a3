import { applyPatch, patchUndoing } from '@slipway/plugin-cluster-common';
import { edited, pool, settled } from '../__testUtils__/shoots';
import { toObservation } from '../status/observe';
import { compare } from './compare';

const version = 'spec.kubernetes.version';
const image = `${pool}.machine.image`;
const autoUpdate = 'spec.maintenance.autoUpdate';
const sleeps = 'spec.hibernation.enabled';
const manual = {
  [autoUpdate]: { kubernetesVersion: false, machineImageVersion: false },
};
const nightly = { 'spec.hibernation.schedules': [{ start: '0 20 * * *' }] };
const reported = (update: string) => ({
  'status.lastMaintenance.description': `All maintenance operations successful. ${update}. Reason: expired`,
});
const maintained = (to: string, from = '1.33.9') =>
  reported(
    `Control Plane: Updated Kubernetes version from "${from}" to "${to}"`,
  );
const reimaged = (from: string, to: string, name = 'main') =>
  reported(
    `Worker pool "${name}": Updated machine image "ubuntu" from "${from}" to "${to}"`,
  );
const unsure = "Gardener's maintenance or by hand";
const reserved = 'kubernetes.kubelet.kubeReserved';
const byFormula = { cpu: '70m', memory: '1843Mi', pid: '20k' };
const legacy = {
  'spec.credentialsBindingName': undefined,
  'spec.secretBindingName': 'old',
};
const migrated = {
  [version]: '1.34.1',
  'spec.secretBindingName': undefined,
  'spec.credentialsBindingName': 'force-migrated-old',
};

function departures(approved: object, edits: object) {
  const shoot = edited(settled, approved);
  const expected = toObservation(shoot).spec;
  const observation = toObservation(edited(shoot, edits));
  return { expected, observation, found: compare({ expected, observation }) };
}

it.each<[string, object, object]>([
  [
    'static defaults',
    {},
    {
      'spec.purpose': 'evaluation',
      'spec.addons.kubernetesDashboard': {
        enabled: false,
        authenticationMode: 'token',
      },
      'spec.kubernetes.kubeAPIServer': {
        eventTTL: '1h0m0s',
        logging: { verbosity: 2 },
      },
      'spec.kubernetes.kubelet': {
        failSwapOn: true,
        kubeReserved: { cpu: '80m', memory: '1Gi', pid: '20k' },
      },
      [autoUpdate]: { kubernetesVersion: true, machineImageVersion: true },
      [`${pool}.maxSurge`]: 1,
      [`${pool}.cri`]: { name: 'containerd' },
    },
  ],
  ['reservations by machine size', {}, { [`${pool}.${reserved}`]: byFormula }],
  [
    'scheduling',
    {},
    {
      'spec.seedName': 'seed',
      'spec.networking.pods': '100.96.0.0/11',
      'spec.dns.domain': 'web.example.org',
      'spec.extensions': [{ type: 'shoot-dns-service' }],
      'metadata.labels': { 'seed.gardener.cloud/seed': 'true' },
    },
  ],
  [
    'the second profile field',
    { 'spec.cloudProfile': undefined, 'spec.cloudProfileName': 'p' },
    { 'spec.cloudProfile': { kind: 'CloudProfile', name: 'p' } },
  ],
  [
    'a field that Gardener has dropped',
    { 'spec.kubernetes.enableStaticTokenKubeconfig': false },
    { 'spec.kubernetes.enableStaticTokenKubeconfig': undefined },
  ],
  [
    'a respelt amount',
    { 'spec.kubernetes.kubelet.kubeReserved.memory': '1024Mi' },
    { 'spec.kubernetes.kubelet.kubeReserved.memory': '1Gi' },
  ],
  [
    'a switch that Go writes out',
    { [autoUpdate]: {} },
    { [`${autoUpdate}.kubernetesVersion`]: false },
  ],
])('sees nothing in %s', (_, approved, edits) => {
  expect(departures(approved, edits).found).toEqual([]);
});

it.each<[string, object, object, string]>([
  [
    'a patch update',
    {},
    { [version]: '1.33.10', ...maintained('1.33.10') },
    "Gardener's maintenance",
  ],
  [
    'an image update of an earlier night',
    {},
    { [`${image}.version`]: '24.4.2', ...maintained('1.33.9', '1.33.8') },
    unsure,
  ],
  [
    'an image update',
    manual,
    { [`${image}.version`]: '24.4.2', ...reimaged('24.4.1', '24.4.2') },
    "Gardener's maintenance",
  ],
  [
    "the update of a pool's own Kubernetes",
    { ...manual, [`${pool}.kubernetes.version`]: '1.32.1' },
    {
      [`${pool}.kubernetes.version`]: '1.33.9',
      ...reported(
        'Worker pool "main": Updated Kubernetes version from "1.32.1" to "1.33.9"',
      ),
    },
    "Gardener's maintenance",
  ],
  [
    'two image updates in a row',
    {},
    { [`${image}.version`]: '24.4.3', ...reimaged('24.4.2', '24.4.3') },
    unsure,
  ],
  [
    'an image update whose successor is reported and not yet written',
    {},
    { [`${image}.version`]: '24.4.2', ...reimaged('24.4.2', '24.4.3') },
    unsure,
  ],
  [
    'a patch update before a maintenance that failed',
    {},
    {
      [version]: '1.33.10',
      'status.lastMaintenance.description': 'Maintenance failed',
    },
    unsure,
  ],
  [
    'a forced upgrade that a patch update followed',
    legacy,
    { ...migrated, ...maintained('1.34.1', '1.34.0') },
    unsure,
  ],
  [
    'a forced upgrade with its migration',
    { ...manual, ...legacy },
    { ...migrated, ...maintained('1.34.1') },
    "Gardener's maintenance",
  ],
  [
    'scheduled sleep',
    nightly,
    { [sleeps]: true },
    'the hibernation schedule or by hand',
  ],
])('says who made %s', (_, approved, edits, doneBy) => {
  const { found } = departures(approved, edits);
  expect(new Set(found.map(each => each.doneBy))).toEqual(new Set([doneBy]));
});

it.each<[string, object, object, string[]]>([
  ['an edit', {}, { [`${pool}.maximum`]: 9 }, [`${pool}.maximum`]],
  [
    'a value other than the default',
    {},
    { 'spec.purpose': 'testing' },
    ['spec.purpose'],
  ],
  [
    'a field among defaults',
    {},
    { 'spec.kubernetes.kubelet': { failSwapOn: true, maxPods: 50 } },
    ['spec.kubernetes.kubelet.maxPods'],
  ],
  [
    'a removed field',
    { [`${pool}.volume.size`]: '50Gi' },
    { [`${pool}.volume`]: undefined },
    [`${pool}.volume`],
  ],
  [
    'an added pool',
    {},
    { 'spec.provider.workers[1]': { name: 'b' } },
    ['spec.provider.workers[1]'],
  ],
  [
    'a removed pool',
    { 'spec.provider.workers[1]': { name: 'b' } },
    { 'spec.provider.workers.length': 1 },
    ['spec.provider.workers[1]'],
  ],
  [
    'an added extension',
    {},
    { 'spec.extensions': [{ type: 'acl' }] },
    ['spec.extensions'],
  ],
  [
    'a label that is the same number',
    { 'metadata.labels.v': '1.30' },
    { 'metadata.labels.v': '1.3' },
    ['metadata.labels.v'],
  ],
  [
    'updates switched off',
    {},
    { [autoUpdate]: { kubernetesVersion: false } },
    [autoUpdate],
  ],
  [
    'a patch update with updates off',
    manual,
    { [version]: '1.33.10' },
    [version],
  ],
  [
    'updates of a Shoot that was never maintained',
    {},
    { [version]: '1.33.10', [`${image}.version`]: '24.4.2' },
    [version, `${image}.version`],
  ],
  [
    'a patch beyond that of the last maintenance',
    {},
    { [version]: '1.33.11', ...maintained('1.33.10') },
    [version],
  ],
  [
    'an image beyond that of the last maintenance',
    {},
    { [`${image}.version`]: '24.4.2', ...reimaged('24.4.0', '24.4.1') },
    [`${image}.version`],
  ],
  [
    'an image that maintenance gave another pool',
    manual,
    { [`${image}.version`]: '24.4.2', ...reimaged('24.4.1', '24.4.2', 'b') },
    [`${image}.version`],
  ],
  [
    'a reservation among the default ones',
    {},
    { [`spec.${reserved}`]: { cpu: '500m', memory: '1Gi', pid: '20k' } },
    [`spec.${reserved}.cpu`],
  ],
  [
    "a pool's reservation",
    {},
    { [`${pool}.${reserved}.cpu`]: '80m' },
    [`${pool}.kubernetes`],
  ],
  [
    "a pool's reservations beside the cluster's, which Gardener never adds",
    { [`spec.${reserved}.cpu`]: '80m' },
    { [`${pool}.${reserved}`]: byFormula },
    [`${pool}.kubernetes`],
  ],
  [
    'a manual upgrade',
    legacy,
    { ...migrated, ...maintained('1.33.10') },
    ['spec.credentialsBindingName', version, 'spec.secretBindingName'],
  ],
  [
    'another image',
    {},
    { [image]: { name: 'flatcar', version: '99.0.0' } },
    [`${image}.name`, `${image}.version`],
  ],
  [
    'an older image',
    {},
    { [`${image}.version`]: '20.4.0' },
    [`${image}.version`],
  ],
  ['sleep without a schedule', {}, { [sleeps]: true }, ['spec.hibernation']],
  [
    'waking that no schedule does',
    { ...nightly, [sleeps]: true },
    { [sleeps]: false },
    [sleeps],
  ],
])('sees drift in %s, which a patch undoes', (_, approved, edits, paths) => {
  const { expected, observation, found } = departures(approved, edits);
  expect(found.map(({ path, doneBy }) => doneBy ?? path)).toEqual(paths);

  const spec = applyPatch(observation.spec, patchUndoing(found));
  expect(compare({ expected, observation: { ...observation, spec } })).toEqual(
    [],
  );
});

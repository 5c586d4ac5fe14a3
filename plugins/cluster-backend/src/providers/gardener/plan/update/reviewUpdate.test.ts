import { patchFor } from '@slipway/plugin-cluster-common';
import fc from 'fast-check';
import { now, surroundings } from '../../__testUtils__/review';
import { edited, pool, settled } from '../../__testUtils__/shoots';
import { differencesIn } from '../../addresses';
import { specOf } from '../../status/observe';
import { reviewUpdate } from './reviewUpdate';

const version = 'spec.kubernetes.version';
const second = 'spec.provider.workers[1]';
const tolerance = 'spec.controlPlane.highAvailability.failureTolerance.type';
const schedules = 'spec.hibernation.schedules';
const sleeps = 'spec.hibernation.enabled';
const poolB = {
  name: 'b',
  minimum: 1,
  maximum: 2,
  machine: { type: 'small' },
  zones: ['a'],
};
const legacy = {
  'spec.credentialsBindingName': undefined,
  'spec.secretBindingName': 'legacy',
};
const inPlace = { [`${pool}.updateStrategy`]: 'AutoInPlaceUpdate' };
const main = (fields: object) => ({ [pool]: { name: 'main', ...fields } });
const oddities = {
  [version]: '1.31.0',
  [`${pool}.machine`]: {
    type: 'retired',
    image: { name: 'ubuntu', version: '20.4.0' },
  },
  'spec.maintenance': undefined,
  'spec.purpose': 7,
  'spec.resources': [{ name: 'twice' }, { name: 'twice' }],
  [schedules]: [{ start: '0 20 * * 7', location: 'Mars' }],
};

function review(live: object, patch: object, names = ['cloud']) {
  const successors =
    'spec.secretBindingName' in live
      ? { secret: 'garden-demo/key', names }
      : undefined;
  return reviewUpdate(
    edited(settled, live),
    patch as {},
    { ...surroundings, successors },
    now,
  );
}
const reviewEdits = (live: object, edits: object, names?: string[]) =>
  review(live, edited({}, edits), names);

it.each<[string, object, object, string, string]>([
  [
    'scaling',
    {},
    main({ maximum: 8 }),
    'none',
    'Changes the maximum of pool main from 6 to 8.',
  ],
  [
    'a maximum lowered to the old minimum',
    { [`${pool}.minimum`]: 2 },
    main({ maximum: 2 }),
    'none',
    'If more nodes than that are running, the rest are drained and removed.',
  ],
  [
    'a machine type',
    {},
    main({ machine: { type: 'large' } }),
    'rolling',
    'Changes the machine type of pool main from small to large. This replaces the 6 nodes of pool main.',
  ],
  [
    'a volume',
    {},
    main({ volume: { size: '50Gi' } }),
    'rolling',
    'Adds the volume of pool main. This replaces the 6 nodes of pool main.',
  ],
  [
    'a zone',
    {},
    main({ zones: ['a', 'b'] }),
    'none',
    'Changes the zones of pool main from a to a, b.',
  ],
  [
    "a pool's label",
    {},
    main({ labels: { tier: 'web' } }),
    'none',
    'Sets the label tier of pool main to web.',
  ],
  [
    'a patch version',
    {},
    { [version]: '1.33' },
    'none',
    'Upgrades Kubernetes from 1.33.9 to 1.33.10. No node is replaced.',
  ],
  [
    'a minor, which spares a pool with its own',
    { [second]: { ...poolB, kubernetes: { version: '1.33.9' } } },
    { [version]: '1.34' },
    'rolling',
    'Upgrades Kubernetes from 1.33.9 to 1.34.1. This replaces the 6 nodes of pool main.',
  ],
  [
    'a minor, in place',
    inPlace,
    { [version]: '1.34.1' },
    'rolling',
    'This drains and updates in place the 6 nodes of pool main.',
  ],
  [
    'reservations',
    {},
    { 'spec.kubernetes.kubelet.kubeReserved.cpu': '1' },
    'rolling',
    'replaces the 6 nodes',
  ],
  [
    'another kubelet setting',
    {},
    { 'spec.kubernetes.kubelet.maxPods': 90 },
    'none',
    'kubernetes.kubelet',
  ],
  [
    'node-local DNS on 1.33',
    {},
    { 'spec.systemComponents.nodeLocalDNS.enabled': true },
    'rolling',
    'replaces the 6 nodes',
  ],
  [
    'node-local DNS on 1.34',
    { [version]: '1.34.1' },
    { 'spec.systemComponents.nodeLocalDNS.enabled': true },
    'none',
    'systemComponents',
  ],
  [
    'a server group',
    {},
    main({ providerConfig: { serverGroup: { policy: 'affinity' } } }),
    'rolling',
    'replaces the 6 nodes',
  ],
  [
    'a new pool',
    {},
    { [pool]: poolB },
    'none',
    'Adds pool b, with 1 to 2 nodes of small.',
  ],
  [
    'a removed pool',
    { [second]: poolB },
    main({ $patch: 'delete' }),
    'destructive',
    'deletes the 6 nodes of pool main',
  ],
  [
    'hibernating',
    {},
    { [sleeps]: true },
    'destructive',
    'stops every workload',
  ],
  [
    'waking',
    { [sleeps]: true },
    { [sleeps]: false },
    'none',
    'Wakes the cluster.',
  ],
  [
    'a schedule',
    {},
    { [schedules]: [{ start: '0 20 * * 1-5', end: '0 7 * * *' }] },
    'none',
    'sleeps at 20:00, Monday through Friday and wakes at 07:00 (UTC).',
  ],
  [
    'a window',
    {},
    { 'spec.maintenance.timeWindow.end': '233000+0000' },
    'none',
    'daily from 22:00 UTC to 23:30 UTC; updates Kubernetes patches and machine images.',
  ],
  [
    'an autoUpdate block without Kubernetes',
    {},
    { 'spec.maintenance.autoUpdate.machineImageVersion': true },
    'none',
    '; updates machine images.',
  ],
  [
    'high availability',
    {},
    { [tolerance]: 'node' },
    'none',
    'survive the failure of a node',
  ],
  [
    'an addon switched off',
    { 'spec.addons.nginxIngress.enabled': true },
    { 'spec.addons.nginxIngress.enabled': false },
    'destructive',
    'uninstalls an addon',
  ],
  [
    'one value beside old oddities',
    oddities,
    main({ maximum: 8 }),
    'none',
    'from 6 to 8',
  ],
])('describes %s', (_, live, edits, disruption, words) => {
  expect(reviewEdits(live, edits)).toMatchObject({
    findings: [],
    changes: [{ disruption, description: expect.stringContaining(words) }],
  });
});

it.each<[string, object, object, string, string]>([
  [
    'another region',
    {},
    { 'spec.region': 'far' },
    'field-immutable spec.region',
    'Keep "north"',
  ],
  [
    'another seed',
    { 'spec.seedName': 'one' },
    { 'spec.seedName': 'two' },
    'field-immutable spec.seedName',
    'Keep "one"',
  ],
  [
    'another floating pool',
    {},
    { 'spec.provider.infrastructureConfig.floatingPoolName': 'x' },
    'field-immutable spec.provider.infrastructureConfig.floatingPoolName',
    'ext01',
  ],
  [
    'reordered zones',
    {},
    main({ zones: ['b', 'a'] }),
    `zones-append-only ${pool}.zones`,
    'Keep a first',
  ],
  [
    'a downgrade',
    { [version]: '1.33.10' },
    { [version]: '1.33.9' },
    `version-downgrade ${version}`,
    'Valid next versions: 1.34.1.',
  ],
  [
    'a skipped minor',
    { 'spec.addons': {} },
    { [version]: '1.35.2' },
    `version-skips-minor ${version}`,
    'Valid next versions: 1.33.10, 1.34.1.',
  ],
  [
    "a pool's downgrade",
    {},
    main({ kubernetes: { version: '1.32.4' } }),
    `version-downgrade ${pool}.kubernetes.version`,
    'cannot go back',
  ],
  [
    'a version read as a number',
    {},
    { [version]: 1.34 },
    `field-invalid ${version}`,
    'quotes',
  ],
  [
    'less availability',
    { [tolerance]: 'node', 'spec.seedName': 'one' },
    { 'spec.controlPlane': null },
    `availability-fixed ${tolerance}`,
    'Keep node',
  ],
  [
    'availability while asleep',
    { [sleeps]: true },
    { [tolerance]: 'node' },
    `availability-asleep ${tolerance}`,
    'Wake it',
  ],
  [
    'sleep without waking',
    {
      'status.constraints': [
        { type: 'HibernationPossible', status: 'False', message: 'A webhook.' },
      ],
    },
    { [sleeps]: true },
    `hibernation-impossible ${sleeps}`,
    'A webhook.',
  ],
  [
    'any change while deleting',
    { 'metadata.deletionTimestamp': '2030' },
    main({ maximum: 8 }),
    'cluster-deleting name',
    'being deleted',
  ],
  [
    "an in-place pool's volume",
    inPlace,
    main({ volume: { size: '50Gi' } }),
    `pool-in-place ${pool}.volume`,
    'Add a new pool',
  ],
  [
    'a switch from in-place',
    inPlace,
    main({ updateStrategy: 'AutoRollingUpdate' }),
    `pool-in-place ${pool}.updateStrategy`,
    'cannot switch',
  ],
  [
    'removing the last pool',
    {},
    main({ $patch: 'delete' }),
    'workerless-switch spec.provider.workers',
    'hibernate',
  ],
  [
    'an unknown pool',
    {},
    { [pool]: { name: 'mian', maximum: 8 } },
    `pool-unknown ${pool}.name`,
    'The cluster has: main.',
  ],
  [
    'removing an unknown pool',
    {},
    { [pool]: { name: 'mian', $patch: 'delete' } },
    `patch-item-unknown ${pool}.name`,
    'main',
  ],
  [
    'finalizers',
    {},
    { 'metadata.finalizers': null },
    'field-forbidden metadata.finalizers',
    'Remove',
  ],
  [
    'removing the mark',
    {},
    { 'metadata.annotations': { 'slipway.io/cluster-id': null } },
    'field-forbidden metadata.annotations["slipway.io/cluster-id"]',
    'Slipway',
  ],
  [
    'a refused cron line',
    {},
    { [schedules]: [{ end: '0 7 * * 7' }] },
    `cron-invalid ${schedules}[0].end`,
    '7',
  ],
  [
    'an unknown time zone',
    {},
    { [schedules]: [{ end: '0 7 * * *', location: 'Berlin' }] },
    `time-zone-unknown ${schedules}[0].location`,
    'Europe/Berlin',
  ],
  [
    'a start that makes the window too short',
    {},
    { 'spec.maintenance.timeWindow.begin': '225000+0000' },
    'window-length spec.maintenance.timeWindow.end',
    '10 minutes',
  ],
  [
    'a minimum above the unchanged maximum',
    {},
    main({ minimum: 7 }),
    `pool-bounds ${pool}.maximum`,
    'Use 7',
  ],
  [
    'a binding for another Secret',
    legacy,
    { [version]: '1.34.1', 'spec.credentialsBindingName': 'amazon' },
    'binding-other-secret spec.credentialsBindingName',
    'Use cloud.',
  ],
])('refuses %s', (_, live, edits, expected, words) => {
  const { findings } = reviewEdits(live, edits);
  expect(findings.map(({ code, path }) => `${code} ${path}`)).toEqual([
    expected,
  ]);
  expect(findings[0].message).toContain(words);
});

it('says which binding to make for an upgrade that has none', () => {
  expect(
    reviewEdits(legacy, { [version]: '1.34.1' }, []).findings,
  ).toMatchObject([
    {
      code: 'binding-needed',
      message: expect.stringContaining('the Secret garden-demo/key'),
    },
  ]);
});

it('lets an upgrade pass through an expired minor, with a warning', () => {
  expect(
    reviewEdits({ [version]: '1.30.1' }, { [version]: '1.31.0' }).findings,
  ).toMatchObject([{ severity: 'warning', code: 'version-expired' }]);
});

it('does not check a pool again that only moved up', () => {
  const live = { [second]: { ...poolB, machine: { type: 'retired' } } };
  expect(reviewEdits(live, main({ $patch: 'delete' })).findings).toEqual([]);
});

it.each<[string, object, object, object]>([
  [
    "a new pool's image",
    {},
    { [pool]: poolB },
    { [pool]: { ...poolB, machine: settled.spec.provider.workers[0].machine } },
  ],
  [
    "another image's version",
    {},
    main({ machine: { image: { name: 'flatcar' } } }),
    main({ machine: { image: { name: 'flatcar', version: '4.1.0' } } }),
  ],
  [
    'the migrations of 1.33',
    {
      [version]: '1.32.4',
      'spec.kubernetes.clusterAutoscaler.maxEmptyBulkDelete': 4,
    },
    { [version]: '1.33' },
    {
      [version]: '1.33.10',
      'spec.kubernetes.clusterAutoscaler': {
        maxEmptyBulkDelete: null,
        maxScaleDownParallelism: 4,
      },
    },
  ],
  [
    'the migrations of 1.34',
    {
      ...legacy,
      'spec.cloudProfile': undefined,
      'spec.cloudProfileName': 'openstack',
    },
    { [version]: '1.34' },
    {
      [version]: '1.34.1',
      'spec.secretBindingName': null,
      'spec.credentialsBindingName': 'cloud',
      'spec.cloudProfileName': null,
      'spec.cloudProfile': { kind: 'CloudProfile', name: 'openstack' },
    },
  ],
  [
    'the migrations of 1.35',
    {
      [version]: '1.34.1',
      'spec.addons.nginxIngress.enabled': false,
      'spec.dns.providers': [{ secretName: 'dns' }],
    },
    { [version]: '1.35' },
    {
      [version]: '1.35.2',
      'spec.addons': null,
      'spec.dns.providers': [
        { credentialsRef: { apiVersion: 'v1', kind: 'Secret', name: 'dns' } },
      ],
    },
  ],
  [
    'only what differs',
    {},
    { ...main({ minimum: 6, maximum: 8 }), [sleeps]: false, [schedules]: [] },
    main({ maximum: 8 }),
  ],
])('pins %s', (_, live, edits, expected) => {
  const first = reviewEdits(live, edits);
  const pinned = patchFor(differencesIn(first.changes));
  expect(first.findings).toEqual([]);
  expect(pinned).toEqual(edited({}, expected));
  expect(review(live, pinned)).toEqual(first);
});

const anyEdit = fc.tuple(
  fc.constantFrom(
    'spec',
    'metadata.labels',
    version,
    pool,
    `${pool}.machine`,
    `${pool}.zones`,
    'spec.provider.workers',
    'spec.hibernation',
    schedules,
    'spec.dns',
    'spec.addons',
  ),
  fc.jsonValue({ maxDepth: 2 }),
);

it('plans its own spec to nothing, whatever a Shoot holds', () => {
  fc.assert(
    fc.property(anyEdit, ([path, value]) => {
      const live = { ...oddities, [path]: value };
      const { changes, findings } = review(live, specOf(edited(settled, live)));
      expect([changes, findings]).toEqual([[], []]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it('describes every change, whatever a patch holds', () => {
  fc.assert(
    fc.property(anyEdit, ([path, value]) => {
      const { changes, findings } = reviewEdits(
        {},
        { [`${pool}.name`]: 'main', [path]: value },
      );
      const isRefused = findings.some(({ severity }) => severity === 'error');
      const words = isRefused ? [] : changes.map(each => each.description);
      expect(words.join()).not.toMatch(/undefined|\[object/);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it.each([
  [5, 1],
  [0, 6],
])(
  'takes a maximum of %i, below the old minimum, for rolling',
  (maximum, lost) => {
    const { changes } = reviewEdits(
      { [second]: poolB },
      main({ minimum: 0, maximum }),
    );
    expect(changes).toContainEqual(
      expect.objectContaining({
        path: `${pool}.maximum`,
        disruption: 'rolling',
        description: expect.stringContaining(
          `minimum was 6, so this drains and removes at least ${lost} of its nodes.`,
        ),
      }),
    );
  },
);

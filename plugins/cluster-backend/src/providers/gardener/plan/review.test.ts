import fc from 'fast-check';
import { reviewEdits } from '../__testUtils__/review';
import { pool } from '../__testUtils__/shoots';

const version = 'spec.kubernetes.version';
const type = `${pool}.machine.type`;
const image = `${pool}.machine.image`;
const window = 'spec.maintenance.timeWindow';
const schedule = 'spec.hibernation.schedules[0]';
const infrastructure = 'spec.provider.infrastructureConfig';
const balancer = 'spec.provider.controlPlaneConfig.loadBalancerProvider';
const wakes = { [`${schedule}.end`]: '0 7 * * *' };
const legacy = { 'spec.credentialsBindingName': undefined };
const south = {
  'spec.region': 'south',
  [balancer]: 'ovn',
  [`${infrastructure}.floatingPoolName`]: 'pub-1',
};

describe('the rules', () => {
  // The one finding is at the path that the row sets.
  it.each<[string, string, unknown, string, object?]>([
    ['a version read as a number', version, 1.3, 'in quotes'],
    ['an unknown patch version', version, '1.33.2', 'The nearest is 1.33.10.'],
    [
      'a version past its date',
      version,
      '1.31.0',
      'has expired. The nearest is 1.32.4.',
    ],
    [
      'a version before its first stage',
      version,
      '1.36.1',
      'not available yet',
    ],
    [
      'a minor with no supported version',
      version,
      '1.32',
      'in full. The nearest is 1.32.4.',
    ],
    ['a deprecated version', version, '1.32.4', 'expires on 2031-01-01'],
    ['a preview version', version, '1.36.0', 'is a preview'],
    [
      'a pool ahead of its control plane',
      `${pool}.kubernetes.version`,
      '1.36.0',
      'Use 1.35.2.',
    ],
    [
      'an unknown purpose',
      'spec.purpose',
      'Production',
      'The nearest is production.',
    ],
    [
      'another infrastructure than the profile',
      'spec.provider.type',
      'aws',
      'is for openstack',
      { 'spec.credentialsBindingName': 'amazon' },
    ],
    ['an unknown region', 'spec.region', 'nort', 'The nearest is north.'],
    [
      'both profile fields',
      'spec.cloudProfileName',
      'openstack',
      'only once',
      { [version]: '1.33' },
    ],
    ['no binding', 'spec.credentialsBindingName', undefined, 'Use cloud.'],
    [
      'a binding for another cloud',
      'spec.credentialsBindingName',
      'amazon',
      'for aws, not openstack',
    ],
    [
      'a binding of the other kind',
      'spec.credentialsBindingName',
      'legacy',
      'goes in spec.secretBindingName',
    ],
    [
      'both bindings',
      'spec.secretBindingName',
      'legacy',
      'Only one',
      { [version]: '1.33' },
    ],
    [
      'a SecretBinding from 1.34',
      'spec.secretBindingName',
      'legacy',
      'Use cloud.',
      legacy,
    ],
    [
      'cloudProfileName from 1.34',
      'spec.cloudProfileName',
      'openstack',
      '1.34 on',
      { 'spec.cloudProfile': undefined },
    ],
    ['addons from 1.35', 'spec.addons', {}, '1.35 on'],
    [
      'an addon in production',
      'spec.addons',
      { nginxIngress: { enabled: true } },
      'evaluation',
      { [version]: '1.34', 'spec.purpose': 'production' },
    ],
    [
      'a DNS secretName from 1.35',
      'spec.dns.providers[0].secretName',
      'dns',
      'credentialsRef',
    ],
    [
      'a static token',
      'spec.kubernetes.enableStaticTokenKubeconfig',
      true,
      '1.27 on',
    ],
    [
      'an unknown machine type',
      type,
      'smal',
      'The nearest is small. Valid values: small, large, arm, metal.',
    ],
    [
      'an unusable machine type',
      type,
      'retired',
      'not available for new pools',
    ],
    [
      'a machine type that a zone lacks',
      type,
      'large',
      'in zone b',
      { [`${pool}.zones`]: ['b'] },
    ],
    [
      'the wrong architecture',
      `${pool}.machine.architecture`,
      'amd64',
      'Use arm64',
      { [type]: 'arm' },
    ],
    ['an unknown image', `${image}.name`, 'ubunto', 'The nearest is ubuntu.'],
    [
      'an expired image',
      `${image}.version`,
      '20.4.0',
      'The nearest is 24.4.1.',
      { [`${image}.name`]: 'ubuntu' },
    ],
    [
      'an image without a capability',
      `${image}.version`,
      '24.4.1',
      'capabilities',
      { [`${image}.name`]: 'ubuntu', [type]: 'metal' },
    ],
    [
      'an image for newer kubelets',
      `${image}.version`,
      '26.4.0',
      'needs Kubernetes >= 1.34',
      { [`${image}.name`]: 'ubuntu', [version]: '1.33' },
    ],
    [
      'a long pool name',
      `${pool}.name`,
      'General_Purpose_Pool',
      'Use general-purpose.',
    ],
    [
      'a maximum below the minimum',
      `${pool}.maximum`,
      1,
      'Use 2 or more',
      { [`${pool}.minimum`]: 2 },
    ],
    [
      'fewer nodes than zones',
      `${pool}.maximum`,
      1,
      'Use 2 or more',
      { [`${pool}.zones`]: ['a', 'b'] },
    ],
    [
      'no way to replace a node',
      `${pool}.maxUnavailable`,
      '0%',
      'both 0',
      { [`${pool}.maxSurge`]: 0 },
    ],
    [
      'more than all nodes unavailable',
      `${pool}.maxUnavailable`,
      '101%',
      '100% or less',
    ],
    ['a size in Ti', `${pool}.volume.size`, '1Ti', 'Use 1024Gi.'],
    ['a size in G', `${pool}.volume.size`, '50G', 'Use 50Gi.'],
    [
      'a volume below its least size',
      `${pool}.volume.size`,
      '20Gi',
      'Use 30Gi',
      { [`${pool}.volume.type`]: 'ssd' },
    ],
    ['a zone twice', `${pool}.zones[1]`, 'a', 'twice'],
    ['no zone on OpenStack', `${pool}.zones`, [], 'Use one of: a, b.'],
    ['another runtime', `${pool}.cri.name`, 'docker', 'Use containerd.'],
    [
      'pools that are not a list',
      'spec.provider.workers',
      'main',
      'Expected a list',
    ],
    ['a pool that is not a map', pool, 'main', 'Expected a map'],
    ['no network plugin', 'spec.networking.type', undefined, 'cilium'],
    [
      'a range with host bits',
      'spec.networking.pods',
      '10.96.0.1/12',
      'Use 10.96.0.0/12.',
    ],
    [
      'a short address',
      'spec.networking.pods',
      '10.96/12',
      'not an address range',
    ],
    [
      'overlapping ranges',
      'spec.networking.services',
      '10.250.4.0/24',
      'such as 10.96.0.0/12',
    ],
    ['a reserved range', 'spec.networking.pods', '244.1.0.0/16', 'for itself'],
    [
      'too few pod addresses',
      'spec.networking.pods',
      '10.96.0.0/23',
      'Use a /22',
    ],
    [
      'workers outside the nodes',
      `${infrastructure}.networks.workers`,
      '10.0.0.0/8',
      'Use 10.250.0.0/16',
    ],
    [
      'a floating pool that the region displaces',
      `${infrastructure}.floatingPoolName`,
      'ext01',
      'Use pub-*.',
      south,
    ],
    [
      'a load balancer that the region displaces',
      balancer,
      'amphora',
      'Use ovn.',
      south,
    ],
    [
      'a short window',
      `${window}.end`,
      '231500+0100',
      'End it at 233000+0100.',
      { [`${window}.begin`]: '230000+0100' },
    ],
    [
      'a window long by its offset',
      `${window}.end`,
      '040000-0200',
      'End it at 050000+0100.',
      { [`${window}.begin`]: '230000+0100' },
    ],
    [
      'a time with colons',
      `${window}.end`,
      '04:00',
      'HHMMSS',
      { [`${window}.begin`]: '230000+0100' },
    ],
    [
      'a schedule that never wakes',
      schedule,
      { start: '0 17 * * *' },
      'none wakes it',
    ],
    ['an empty schedule', schedule, {}, 'needs a start'],
    ['weekday 7', `${schedule}.start`, '0 17 * * 7', 'Sunday is 0', wakes],
    [
      'a cron line with seconds',
      `${schedule}.start`,
      '0 0 17 * * 1',
      'five fields',
      wakes,
    ],
    [
      'a backward range',
      `${schedule}.start`,
      '0 17 * * fri-mon',
      'Use 5-6,0-1.',
      wakes,
    ],
    ['a step of 0', `${schedule}.start`, '*/0 17 * * *', 'from 1 up', wakes],
    [
      'a cron line twice',
      `${schedule}.end`,
      '@daily',
      'only once',
      { [`${schedule}.start`]: '@daily' },
    ],
    [
      'a zone in lower case',
      `${schedule}.location`,
      'europe/berlin',
      'Europe/Berlin',
      wakes,
    ],
    [
      'an unknown failure tolerance',
      'spec.controlPlane.highAvailability.failureTolerance.type',
      'zones',
      'The nearest is zone.',
    ],
    ['a name in the spec', 'metadata.name', 'other', 'Remove this field'],
    ['a status', 'status', {}, 'Remove this field'],
    [
      'a forged mark',
      'metadata.annotations["slipway.io/cluster-id"]',
      'x',
      'Remove this field',
    ],
    [
      'a deletion confirmation',
      'metadata.annotations["confirmation.gardener.cloud/deletion"]',
      'true',
      'Remove this field',
    ],
    ['another kind', 'kind', 'Seed', 'Use Shoot.'],
  ])('name %s', (_, path, value, advice, others = {}) => {
    expect(reviewEdits({ ...others, [path]: value }).findings).toMatchObject([
      { path, message: expect.stringContaining(advice) },
    ]);
  });

  it.each<[string, object]>([
    ['a key without a value', { 'spec.hibernation': null }],
    [
      'a SecretBinding below 1.34',
      { ...legacy, 'spec.secretBindingName': 'legacy', [version]: '1.33' },
    ],
    ['a floating pool by pattern', south],
    [
      'a window over midnight',
      { [window]: { begin: '233000+0200', end: '053000+0200' } },
    ],
    [
      'names, ? and steps in cron',
      {
        [schedule]: {
          start: '00 */2 ? JAN-jun mon,5',
          end: '@every 1h30m',
          location: 'Europe/Kyiv',
        },
      },
    ],
    [
      'waking in another schedule',
      {
        'spec.hibernation.schedules': [{ start: '@daily' }, { end: '@weekly' }],
      },
    ],
  ])('allow %s', (_, edits) => {
    expect(reviewEdits(edits).findings).toEqual([]);
  });

  it.each<[string, object, string, string[]]>([
    ['two hyphens in a name', {}, 'a--b', ['name-invalid']],
    ['a name of 17 characters', {}, 'a'.repeat(17), []],
    ['a name of 18 characters', {}, 'a'.repeat(18), ['name-too-long']],
    [
      'no pool for system components',
      { [`${pool}.systemComponents.allow`]: false },
      'web',
      ['no-system-pool'],
    ],
    [
      'more nodes than the limit',
      { [`${pool}.minimum`]: 51, [`${pool}.maximum`]: 51 },
      'web',
      ['too-many-nodes'],
    ],
    [
      'leftovers without workers',
      { 'spec.provider.workers': [] },
      'web',
      Array(5).fill('needs-workers'),
    ],
    [
      'several faults at once',
      { [`${pool}.minimum`]: '1', [type]: 'x', 'spec.purpose': 'x' },
      'web',
      ['field-invalid', 'purpose-unknown', 'machine-type-unknown'],
    ],
  ])('judge %s', (_, edits, name, codes) => {
    expect(reviewEdits(edits, name).findings.map(({ code }) => code)).toEqual(
      codes,
    );
  });

  it('survive any value in any field, and pin it only once', () => {
    const paths = [
      'spec',
      'metadata',
      'metadata.annotations',
      version,
      pool,
      image,
      `${pool}.zones`,
      `${pool}.volume.size`,
      window,
      schedule,
      `${schedule}.start`,
      `${schedule}.location`,
      'spec.networking.pods',
    ];
    fc.assert(
      fc.property(
        fc.constantFrom(...paths),
        fc.jsonValue({ maxDepth: 2 }),
        (path, value) => {
          const { pinned, findings } = reviewEdits({ [path]: value });
          const refused = findings.some(({ severity }) => severity === 'error');
          expect(refused ? pinned : reviewEdits(pinned).pinned).toEqual(pinned);
        },
      ),
      { seed: 1, numRuns: 400 },
    );
  });
});

describe('pinning', () => {
  it.each<[string, object, string, unknown]>([
    ['the newest supported version', {}, version, '1.35.2'],
    ['the newest patch of a minor', { [version]: '1.33' }, version, '1.33.10'],
    [
      'the first image, never a preview',
      {},
      image,
      { name: 'ubuntu', version: '24.4.1' },
    ],
    [
      'an image for the architecture',
      { [type]: 'arm' },
      `${pool}.machine`,
      {
        type: 'arm',
        architecture: 'arm64',
        image: { name: 'flatcar', version: '4.1.0' },
      },
    ],
    [
      'an hour for maintenance',
      {},
      `${window}.begin`,
      expect.stringMatching(/^(2[23]|0[0-3])0000\+0000$/),
    ],
  ])('chooses %s', (_, edits, path, value) => {
    expect(reviewEdits(edits).pinned).toHaveProperty(path, value);
  });

  it("does not take an annotation in Gardener's domain as checked", () => {
    const annotations = {
      'authentication.gardener.cloud/issuer': 'managed',
      'example.com/note': 'ours',
    };
    expect(
      reviewEdits({ 'metadata.annotations': annotations }).unmodelled,
    ).toEqual(['metadata.annotations["authentication.gardener.cloud/issuer"]']);
  });

  it('passes on and lists what is not modelled', () => {
    const { pinned, unmodelled } = reviewEdits({
      [`${pool}.labels`]: { tier: 'web' },
    });
    expect(unmodelled).toEqual([`${pool}.labels`]);
    expect(pinned).toHaveProperty(`${pool}.labels.tier`, 'web');
  });
});

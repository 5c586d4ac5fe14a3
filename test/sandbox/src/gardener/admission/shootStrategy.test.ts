import { set } from 'lodash';
import { aShoot, gardensUnderTest } from '../../__testUtils__/gardens';

const start = gardensUnderTest();
const pool = 'spec.provider.workers[0]';
const version = 'spec.kubernetes.version';
const sleeps = 'spec.hibernation.schedules[0].start';
type Row = [
  name: string,
  path: string,
  value: unknown,
  code: number,
  message: string,
];

const shared: Row[] = [
  ['a number for a version', version, 1.3, 400, 'cannot unmarshal number'],
  [
    'a version not offered',
    version,
    '1.99.0',
    403,
    'Unsupported value: "1.99.0"',
  ],
  [
    'an unknown machine type',
    `${pool}.machine.type`,
    'tiny',
    403,
    'Unsupported value: "tiny": supported values: "SCS-',
  ],
  [
    'an unknown image',
    `${pool}.machine.image`,
    { name: 'dos' },
    403,
    'image is not supported',
  ],
  [
    'an unknown zone',
    `${pool}.zones`,
    ['moon'],
    403,
    'zones[0]: Unsupported value',
  ],
  [
    'an unknown binding',
    'spec.credentialsBindingName',
    'other',
    403,
    '"other" not found',
  ],
  [
    'overlapping networks',
    'spec.networking.pods',
    '10.0.0.0/8',
    403,
    'intersects',
  ],
  [
    'a chosen seed',
    'spec.seedName',
    'mine',
    403,
    'not allowed to set .spec.seedName',
  ],
  ['a pool without zones', `${pool}.zones`, [], 403, 'admission webhook'],
  [
    'an unknown floating pool',
    'spec.provider.infrastructureConfig.floatingPoolName',
    'x',
    403,
    'admission webhook',
  ],
  [
    'workers outside the nodes',
    'spec.networking.nodes',
    '10.2.0.0/16',
    403,
    'must be a subset',
  ],
  ['a long name', 'metadata.name', 'a'.repeat(18), 422, 'must not exceed 21'],
  ['two hyphens', 'metadata.name', 'a--b', 422, 'consecutive hyphens'],
  [
    'a minimum over the maximum',
    `${pool}.minimum`,
    3,
    422,
    'less than minimum',
  ],
  ['a size in G', `${pool}.volume`, { size: '50G' }, 422, 'volume size'],
  ['no room to roll', `${pool}.maxSurge`, 0, 422, 'may not be 0'],
  [
    'host bits in a CIDR',
    'spec.networking.nodes',
    '10.1.0.1/16',
    422,
    'canonical',
  ],
  ['weekday 7', sleeps, '0 17 * * 1-7', 422, 'above maximum (6)'],
  ['hour 25', sleeps, '0 25 * * *', 422, 'not a valid cron'],
  [
    'a short window',
    'spec.maintenance.timeWindow',
    { begin: '235500+0100', end: '000500+0100' },
    422,
    'smaller than 30m',
  ],
  [
    'a window with colons',
    'spec.maintenance.timeWindow',
    { begin: '01:00', end: '02:00' },
    422,
    'could not parse',
  ],
  [
    'both bindings',
    'spec.secretBindingName',
    'my-openstack-secret',
    422,
    'incompatible',
  ],
  [
    'both profile fields',
    'spec.cloudProfileName',
    'openstack',
    500,
    'either cloudProfileName or cloudProfile',
  ],
];

const own: Record<string, Row[]> = {
  'v1.107': [
    [
      'an unknown profile',
      'spec.cloudProfile.name',
      'x',
      403,
      'could not find cloudProfileSpec',
    ],
    ['an expired version', version, '1.26.15', 403, 'Unsupported value'],
    [
      'a field from the future',
      `${pool}.priority`,
      1,
      400,
      `unknown field "${pool}.priority"`,
    ],
    [
      'a static token',
      'spec.kubernetes.enableStaticTokenKubeconfig',
      true,
      422,
      '>= 1.27',
    ],
    [
      'the profile before the fields',
      pool,
      { name: 'A', machine: { type: 'tiny' } },
      403,
      '"tiny"',
    ],
  ],
  'v1.149': [
    [
      'an unknown profile',
      'spec.cloudProfile.name',
      'x',
      500,
      'could not find referenced cloud profile',
    ],
    ['an unreleased version', version, '1.36.2', 403, 'Unsupported value'],
    [
      'a minor with only a preview',
      version,
      '1.36',
      403,
      "couldn't find a suitable version",
    ],
    [
      'a removed field',
      'spec.kubernetes.enableStaticTokenKubeconfig',
      false,
      400,
      'unknown field',
    ],
    ['addons from 1.35', 'spec.addons', {}, 422, 'no longer supported'],
    [
      'a type that the zone lacks',
      `${pool}.machine.type`,
      'SCS-32V-64',
      403,
      'unavailable in at least one zone',
    ],
    [
      'a small volume',
      `${pool}.volume`,
      { type: 'standard', size: '5Gi' },
      403,
      '>= 20Gi',
    ],
    [
      'the fields before the profile',
      pool,
      { name: 'A', machine: { type: 'tiny' } },
      422,
      'RFC 1123',
    ],
  ],
};

describe.each(['v1.107', 'v1.149'] as const)('Gardener %s', generation => {
  let api: Awaited<ReturnType<typeof start>>;
  beforeAll(async () => {
    api = await start({ generation });
    await api.send('POST', '', aShoot({ 'metadata.name': 'live' }, generation));
  });

  it.each([...shared, ...own[generation]])(
    'refuses %s',
    async (_, path, value, code, message) => {
      const { body } = await api.send(
        'POST',
        '?fieldValidation=Strict',
        aShoot({ [path]: value }, generation),
      );
      expect(body).toMatchObject({
        kind: 'Status',
        code,
        message: expect.stringContaining(message),
      });
    },
  );

  it('resolves versions and defaults in a dry run, and stores nothing', async () => {
    const [minor, resolved, image] =
      generation === 'v1.107'
        ? ['1.30', '1.30.8', '22.4.2']
        : ['1.33', '1.33.11', '1877.5.0'];
    const { body } = await api.send(
      'POST',
      '?dryRun=All',
      aShoot({ [version]: minor, [sleeps]: '0 17 ? * mon-fri' }, generation),
    );
    expect(body.spec).toMatchObject({
      purpose: 'evaluation',
      kubernetes: { version: resolved },
      provider: {
        workers: [
          {
            maxSurge: 1,
            machine: { architecture: 'amd64', image: { version: image } },
          },
        ],
      },
    });
    expect((await api.send('GET', '/web')).code).toBe(404);
  });

  it.each<Row>([
    [
      'a downgrade',
      version,
      generation === 'v1.107' ? '1.29.12' : '1.34.7',
      422,
      'downgrade',
    ],
    [
      'another network type',
      'spec.networking.type',
      'cilium',
      422,
      'immutable',
    ],
    [
      'another worker network',
      'spec.provider.infrastructureConfig.networks.workers',
      '10.1.0.0/20',
      403,
      'immutable',
    ],
    [
      'an unknown operation',
      'metadata.annotations',
      { 'gardener.cloud/operation': 'dance' },
      422,
      'Unsupported value',
    ],
  ])('refuses %s on update', async (_, path, value, code, message) => {
    const { body } = await api.send('PATCH', '/live', set({}, path, value));
    expect(body).toMatchObject({
      code,
      message: expect.stringContaining(message),
    });
  });

  it('raises the generation for the spec only', async () => {
    const labelled = await api.send('PATCH', '/live', {
      metadata: { labels: { a: 'b' } },
    });
    const changed = await api.send('PATCH', '/live', {
      spec: { purpose: 'testing' },
    });
    expect(
      [labelled, changed].map(({ body }) => body.metadata.generation),
    ).toEqual([1, 2]);
  });
});

import { forbiddenPaths, toPortable } from './portable';

const paths = (removals: { path: string }[]) =>
  removals.map(({ path }) => path);

describe('toPortable', () => {
  it("keeps the user's fields of an export, lists the rest, and leaves its input alone", () => {
    const annotations = {
      'authentication.gardener.cloud/issuer': 'managed',
      'shoot.gardener.cloud/cleanup-webhooks-finalize-grace-period-seconds':
        '60',
    };
    const shoot = {
      kind: 'Shoot',
      metadata: {
        name: 'web',
        uid: 'u',
        finalizers: ['gardener'],
        labels: { 'shoot.gardener.cloud/status': 'healthy' },
        annotations: {
          ...annotations,
          'slipway.io/cluster-id': 'c',
          'gardener.cloud/created-by': 'someone',
        },
      },
      spec: {
        seedName: 's',
        cloudProfileName: 'p',
        cloudProfile: { name: 'p' },
        addons: {},
      },
      status: {},
    };
    const before = JSON.stringify(shoot);

    const { spec, removed } = toPortable(shoot);

    expect(spec).toEqual({
      kind: 'Shoot',
      metadata: { annotations },
      spec: { cloudProfile: { name: 'p' }, addons: {} },
    });
    expect(paths(removed)).toEqual([
      'metadata.name',
      'metadata.uid',
      'metadata.finalizers',
      'status',
      'metadata.annotations["slipway.io/cluster-id"]',
      'metadata.annotations["gardener.cloud/created-by"]',
      'metadata.labels["shoot.gardener.cloud/status"]',
      'spec.seedName',
      'spec.cloudProfileName',
    ]);
    expect(JSON.stringify(shoot)).toBe(before);
  });

  it.each([
    { name: 'drops a generated domain', namespace: 'garden-shop', kept: false },
    {
      name: 'drops it in a namespace with a suffix',
      namespace: 'garden-shop-1a2b3',
      kept: false,
    },
    {
      name: "keeps a domain without the project's name",
      namespace: 'garden-shopping',
      kept: true,
    },
    {
      name: 'keeps a domain with a provider of its own',
      namespace: 'garden-shop',
      providers: [{ primary: true }],
      kept: true,
    },
  ])('$name', ({ namespace, providers, kept }) => {
    const dns = {
      domain: 'web.shop.example.com',
      ...(providers && { providers }),
    };
    const { spec } = toPortable({
      metadata: { name: 'web', namespace },
      spec: { dns },
    });
    expect(spec).toEqual({ spec: kept ? { dns } : {} });
  });
});

describe('forbiddenPaths', () => {
  it.each([
    'confirmation.gardener.cloud/deletion',
    'deletion.gardener.cloud/confirmed-by',
    'gardener.cloud/operation',
    'maintenance.gardener.cloud/operation',
    'shoot.gardener.cloud/ignore',
    'slipway.io/cluster-id',
  ])('forbids the annotation %s', key => {
    expect(
      paths(forbiddenPaths({ metadata: { annotations: { [key]: 'x' } } })),
    ).toEqual([`metadata.annotations["${key}"]`]);
  });

  it('allows a seed and a domain chosen on purpose', () => {
    expect(
      forbiddenPaths({ spec: { seedName: 's', dns: { domain: 'a.example' } } }),
    ).toEqual([]);
  });
});

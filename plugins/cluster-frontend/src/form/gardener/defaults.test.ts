import type { Environment } from '@slipway/plugin-cluster-common';
import { north, northProfile, template } from '../__testUtils__/fixtures';
import { defaultShoot, shootOptionsSchema } from './defaults';

const shipped = shootOptionsSchema.parse(
  template.spec.parameters[0].properties.spec['ui:options'],
).defaults;

function defaults({
  organisation = {},
  options = {},
  environment = 'development' as Environment,
} = {}): any {
  return defaultShoot(
    { ...shipped, ...organisation },
    { ...north, ...options },
    { target: 'north', environment },
  )?.spec;
}

it('completes the shipped defaults from the target, without fields that newer versions refuse', () => {
  const spec = defaults();
  expect(spec).toMatchObject({
    cloudProfile: { kind: 'CloudProfile', name: 'north-cloud' },
    credentialsBindingName: 'account',
    region: 'north-1',
    kubernetes: { version: '1.31.4' },
    provider: {
      type: 'openstack',
      infrastructureConfig: {
        floatingPoolName: 'public',
        networks: { workers: spec.networking.nodes },
      },
      controlPlaneConfig: { loadBalancerProvider: 'ovn' },
      workers: [
        {
          machine: {
            type: 'small',
            architecture: 'amd64',
            image: { name: 'linux', version: '8.2.0' },
          },
          zones: ['n-b'],
        },
      ],
    },
  });
  expect(
    ['cloudProfileName', 'secretBindingName', 'addons'].filter(
      key => key in spec,
    ),
  ).toEqual([]);
});

it.each([
  {
    name: 'lays an environment over the base',
    given: { environment: 'production' },
    has: {
      purpose: 'production',
      provider: { workers: [{ name: 'worker', minimum: 3 }] },
    },
  },
  {
    name: "follows a target's own region, and takes no pattern for a floating pool",
    given: { organisation: { targets: { north: { region: 'north-2' } } } },
    has: {
      provider: {
        infrastructureConfig: { floatingPoolName: 'fip-1' },
        workers: [{ zones: ['m-a'] }],
      },
    },
  },
  {
    name: 'finds an image for a named machine type',
    given: {
      organisation: {
        spec: { provider: { workers: [{ machine: { type: 'small-arm' } }] } },
      },
    },
    has: {
      provider: {
        workers: [
          { machine: { architecture: 'arm64', image: { name: 'armos' } } },
        ],
      },
    },
  },
  {
    name: 'takes the largest machine if none is large enough',
    given: { organisation: { machine: { cpus: 64, memoryGiB: 4 } } },
    has: { provider: { workers: [{ machine: { type: 'large' } }] } },
  },
  {
    name: 'takes a SecretBinding if there is nothing else',
    given: { options: { bindings: north.bindings.slice(0, 2) } },
    has: { secretBindingName: 'old-account' },
  },
  {
    name: 'prefers a deprecated version to a preview',
    given: {
      options: {
        profiles: [
          {
            ...northProfile,
            versions: [northProfile.versions[0], northProfile.versions[2]],
          },
        ],
      },
    },
    has: { kubernetes: { version: '1.30.9' } },
  },
] as const)('$name', ({ given, has }) => {
  expect(defaults(given)).toMatchObject(has);
});

it('has none for a target without OpenStack', () => {
  expect(
    defaults({ options: { profiles: [north.profiles[0]] } }),
  ).toBeUndefined();
});

it('refuses a misspelt key in the template', () => {
  expect(() =>
    shootOptionsSchema.parse({ defaults: { environments: { prod: {} } } }),
  ).toThrow(/prod/);
});

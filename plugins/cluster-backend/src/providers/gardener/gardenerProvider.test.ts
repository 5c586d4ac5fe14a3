import {
  gardenerOptionsSchema,
  gardenerSteps,
} from '@slipway/plugin-cluster-common/internal';
import { gardenerProvider } from '.';
import { describeConformance } from '../shared/__testUtils__/conformance';
import {
  converge,
  listClusters,
  planOf,
  runSteps,
  stepContext,
} from '../shared/__testUtils__/drive';
import { generations, startTarget } from './__testUtils__/sandbox';
import { edited, pool } from './__testUtils__/shoots';

jest.setTimeout(30_000);

const steps = [gardenerSteps.verify.id, gardenerSteps.apply.id];
let target: Awaited<ReturnType<typeof startTarget>>;

const plan = (edits = {}, connection = target.connection) =>
  planOf(connection, 'web', edited(target.spec, edits));

async function errors(edits: object) {
  const { findings } = await plan(edits);
  return findings
    .filter(each => each.severity === 'error')
    .map(each => `${each.code} ${each.path}`);
}

for (const generation of generations) {
  describeConformance(`Gardener ${generation}`, gardenerProvider, () =>
    startTarget({ generation }),
  );
}

describe.each(generations)('on Gardener %s', generation => {
  beforeEach(async () => {
    target = await startTarget({ generation, existingShoots: true });
  });
  afterEach(() => target.stop());

  it('names the project, missing rights and token expiry', async () => {
    expect(await target.connect('viewer').check()).toEqual({
      description: `project ${target.garden.project} at ${target.garden.url}`,
      missingRights: expect.arrayContaining(['create shoots', 'update shoots']),
    });
    expect(target.connection.credentialsLife()).toEqual({
      expiresAt: expect.any(Date),
    });
    expect(
      (await target.connect('viewer', true).check()).missingRights,
    ).toEqual([]);
    await expect(target.connect('expired').check()).rejects.toThrow(
      /they expired on/,
    );
  });

  it('offers only what a plan accepts', async () => {
    const options = gardenerOptionsSchema.parse(
      await target.connection.options(),
    );
    const profile = options.profiles.find(
      ({ name }) => name === target.spec.spec.cloudProfile.name,
    )!;
    expect(options.maxNameLength).toBe(21 - target.garden.project.length);
    expect(profile.versions.length).toBeGreaterThan(3);
    for (const { version } of profile.versions) {
      expect(await errors({ 'spec.kubernetes.version': version })).toEqual([]);
    }
    for (const { name } of profile.machineTypes) {
      expect(await errors({ [`${pool}.machine.type`]: name })).toEqual([]);
    }
  });

  it.each([
    {
      name: 'an unknown machine type',
      path: `${pool}.machine.type`,
      value: 'SCS-1V:2:100',
      code: 'machine-type-unknown',
    },
    {
      name: 'an unknown profile',
      path: 'spec.cloudProfile.name',
      value: 'nowhere',
      code: 'profile-unknown',
    },
    {
      name: 'an unknown binding',
      path: 'spec.credentialsBindingName',
      value: 'nobody',
      code: 'binding-unknown',
    },
    {
      name: 'an unknown zone',
      path: `${pool}.zones[0]`,
      value: 'far',
      code: 'zone-unknown',
    },
    {
      name: 'an unknown region',
      path: 'spec.region',
      value: 'far',
      code: 'region-unknown',
    },
    {
      name: 'an unknown version',
      path: 'spec.kubernetes.version',
      value: '1.32.99',
      code: 'version-unknown',
    },
    {
      name: 'overlapping ranges',
      path: 'spec.networking.pods',
      value: '10.250.0.0/17',
      code: 'cidr-overlap',
    },
    {
      name: 'an unknown floating pool',
      path: 'spec.provider.infrastructureConfig.floatingPoolName',
      value: 'x',
      code: 'floating-pool-unknown',
    },
    {
      name: 'a version read as a number',
      path: 'spec.kubernetes.version',
      value: 1.3,
      code: 'field-invalid',
    },
    {
      name: 'a misspelt field',
      path: `${pool}.maxSurje`,
      value: 1,
      code: 'field-unknown',
    },
    {
      name: 'what only the server checks',
      path: 'metadata.labels',
      value: { team: 'not a label' },
      code: 'server-refused',
    },
  ])('reports $name once', async ({ path, value, code }) => {
    expect(await errors({ [path]: value })).toEqual([`${code} ${path}`]);
  });

  it('names a removed field among other errors', async () => {
    const removed = 'spec.kubernetes.enableStaticTokenKubeconfig';
    expect(
      await errors({
        [removed]: false,
        [`${pool}.minimum`]: 'one',
        'spec.purpose': 'fun',
      }),
    ).toEqual([
      `field-invalid ${pool}.minimum`,
      'purpose-unknown spec.purpose',
      ...(generation === 'v1.149' ? [`field-unknown ${removed}`] : []),
    ]);
  });

  it('says that it skipped the dry run, and fails to verify, without the right', async () => {
    const viewer = target.connect('viewer', true);
    const planned = await plan({}, viewer);
    expect(planned.findings).toMatchObject([
      { severity: 'warning', code: 'dry-run-skipped' },
    ]);
    await expect(runSteps(viewer, steps, stepContext(planned))).rejects.toThrow(
      'may not create shoots',
    );
  });

  it('sizes and describes the cluster, and counts its purpose', async () => {
    expect(await plan({ 'spec.purpose': 'production' })).toMatchObject({
      environment: 'production',
      size: {
        nodes: { min: 1, max: 3 },
        cpus: { min: 2, max: 6 },
        memoryGiB: { min: 4, max: 12 },
      },
      changes: [
        {
          path: '',
          description: 'Creates the cluster web, with 1 to 3 nodes.',
        },
      ],
      facts: expect.arrayContaining([
        {
          label: 'Pool main',
          value: expect.stringContaining('(2 CPUs, 4 GiB)'),
        },
      ]),
    });
  });

  it('creates a cluster without workers', async () => {
    const { cloudProfile, region } = target.spec.spec;
    const planned = await plan({
      spec: { cloudProfile, region, provider: { type: 'openstack' } },
    });
    expect(planned.findings).toEqual([]);
    const results = await runSteps(
      target.connection,
      steps,
      stepContext(planned),
    );
    expect(
      (await converge(target.connection, planned, results)).verdict.state,
    ).toBe('succeeded');
  });

  it('retries its own failed Shoot, but only as it was approved', async () => {
    const { connection, garden, project } = target;
    const context = stepContext(await plan({ 'spec.purpose': 'development' }));
    const run = async () =>
      (
        await converge(
          connection,
          context.plan,
          await runSteps(connection, steps, context),
        )
      ).verdict;
    const setPurpose = (purpose: string) =>
      project.client.patch(project.resources.Shoot, 'web', {
        spec: { purpose },
      });
    const failure = {
      state: 'failed',
      message: expect.stringContaining('quota is used up'),
    };

    garden.setFaults({ failShoots: { web: 'ERR_INFRA_QUOTA_EXCEEDED' } });
    expect(await run()).toEqual(failure);
    await setPurpose('testing');
    await expect(run()).rejects.toThrow(
      'no longer holds what was approved, at spec.purpose',
    );
    await setPurpose('development');
    expect(await run()).toEqual(failure);

    garden.setFaults({});
    expect(await run()).toEqual({ state: 'succeeded' });
    expect(context.lines.at(-1)).toContain('Asking Gardener for "retry"');
  });

  it('discovers Shoots made elsewhere', async () => {
    const seen = await listClusters(target.connection);
    expect(seen.filter(({ mark }) => mark)).toEqual([]);
    expect(
      seen.map(({ status }) => `${status.phase} ${status.health}`),
    ).toEqual(expect.arrayContaining(['ready healthy', 'hibernated healthy']));
  });

  it.each([
    { name: 'resumes a dropped watch', expire: false, lists: 1 },
    { name: 'lists again after 410', expire: true, lists: 2 },
  ])('$name', async ({ expire, lists }) => {
    const context = stepContext(await plan());
    let listed = 0;
    for await (const event of target.connection.observe(context.signal)) {
      if (event.type === 'listed' && ++listed === 1) {
        await runSteps(target.connection, steps, context);
        if (expire) target.garden.expireHistory();
      }
      const web =
        event.type === 'seen' &&
        event.observations.find(({ name }) => name === 'web');
      if (web) target.garden.dropWatches();
      if (web && web.status.phase === 'ready' && listed >= lists) break;
      if (event.type === 'listed' && listed === 2) break;
    }
    expect(listed).toBe(lists);
  });
});

describe('other infrastructures', () => {
  beforeAll(async () => {
    target = await startTarget({ generation: 'v1.149' });
  });
  afterAll(() => target.stop());

  it.each([
    {
      type: 'aws',
      region: 'eu-central-1',
      zone: 'eu-central-1a',
      machine: 'm5.large',
    },
    {
      type: 'azure',
      region: 'westeurope',
      zone: '1',
      machine: 'Standard_D2_v3',
    },
    {
      type: 'gcp',
      region: 'europe-west1',
      zone: 'europe-west1-b',
      machine: 'n2-standard-4',
    },
  ])(
    'plans a Shoot on $type, passing its settings on',
    async ({ type, region, zone, machine }) => {
      const apiVersion = `${type}.provider.extensions.gardener.cloud/v1alpha1`;
      const planned = await plan({
        'spec.cloudProfile.name': type,
        'spec.credentialsBindingName': target.bindingFor(type),
        'spec.region': region,
        'spec.provider.type': type,
        'spec.provider.infrastructureConfig': {
          apiVersion,
          kind: 'InfrastructureConfig',
        },
        'spec.provider.controlPlaneConfig': undefined,
        [`${pool}.zones`]: [zone],
        [`${pool}.machine.type`]: machine,
      });
      expect(planned).toMatchObject({
        findings: [],
        unmodelled: ['spec.provider.infrastructureConfig'],
      });
    },
  );
});

import { gcpWorld } from '@slipway/sandbox';
import { generateKeyPairSync } from 'node:crypto';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { useGcp } from './__testUtils__/standIn';
import {
  emailOf,
  GoogleCloud,
  googleConfigSchema,
  isRefusal,
  pathOfLink,
} from './index';

const world = useGcp();
const { serviceProject: project, hostProject, region, zones } = gcpWorld;
const subnet = {
  project: hostProject,
  region,
  collection: 'subnetworks',
  name: gcpWorld.computeSubnet.name,
};
const publicZone = { project, name: gcpWorld.publicZone.name };

const connect = (changes = {}, readOnly = false) =>
  GoogleCloud.connect(googleConfigSchema.parse(world.google(changes)), {
    readOnly,
  });
const regional = (collection, name) => ({ project, region, collection, name });
const address = name => regional('addresses', name);
const pathOf = ref => {
  const regionOrAll = ref.region ? `regions/${ref.region}` : 'global';
  const scope = ref.zone ? `zones/${ref.zone}` : regionOrAll;
  return `projects/${ref.project}/${scope}/${ref.collection}/${ref.name}`;
};
const callsOf = async work => {
  const before = world.gcp.requests.length;
  await work();
  return world.gcp.requests.slice(before);
};
const failureOf = call =>
  call.then(
    () => undefined,
    failure => failure,
  );

// The first call compiles Google's libraries.
jest.setTimeout(60_000);

describe('the config', () => {
  it.each([
    ['no credentials', { keyFile: undefined }, 'Set either'],
    ['a key beside ambient ones', { ambientCredentials: true }, 'Set either'],
    ["a project's number", { hostProject: '1234567' }, "project's id"],
    ['a path in an endpoint', { endpoints: 'https://a.example/v1' }, 'path'],
  ])('refuses %s', (_, changes, message) => {
    expect(() => connect(changes)).toThrow(message);
  });

  it.each([
    ['that is not JSON', () => 'hunter2', 'it is not a JSON object'],
    [
      'of another kind',
      key => ({ ...key, type: 'external_account' }),
      'its "type" is missing or wrong',
    ],
    [
      'that is cut short',
      key => ({ ...key, private_key: key.private_key.slice(0, 200) }),
      'its "private_key" is missing or wrong',
    ],
  ])('refuses a key %s, without quoting it', (_, edit, cause) => {
    const keyFile = world.write('bad.json', edit(world.gcp.keys.both));
    expect(() => connect({ keyFile })).toThrow(
      new Error(`${keyFile} is not a service account's key: ${cause}.`),
    );
  });
});

describe('signing in', () => {
  const mayCreate = google =>
    google.projects.permissions(hostProject, ['compute.firewalls.create']);

  it("uses the host's account for the host project, if there is one", async () => {
    expect(await mayCreate(connect())).toEqual(['compute.firewalls.create']);
    expect(await mayCreate(connect({ hostKeyFile: undefined }))).toEqual([]);
  });

  it('takes a key as Windows saves it', async () => {
    const text = JSON.stringify(world.gcp.keys.host, null, 2);
    const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const hostKeyFile = world.write('windows.json', saved);
    expect(await mayCreate(connect({ hostKeyFile }))).toHaveLength(1);
  });

  it('asks for an operator while the key is revoked, and takes its successor', async () => {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const hostKeyFile = world.write('rotated.json', {
      ...world.gcp.keys.host,
      private_key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
    });
    const google = connect({ hostKeyFile });
    await expect(mayCreate(google)).rejects.toMatchObject({
      needsOperator: true,
      message: expect.stringContaining('Invalid JWT Signature'),
    });

    world.write('rotated.json', world.gcp.keys.host);
    expect(await mayCreate(google)).toHaveLength(1);
  });
});

describe('a call', () => {
  it('follows every page', async () => {
    const subnets = await connect().compute.list({
      ...subnet,
      name: undefined,
    });
    expect(subnets).toHaveLength(3);
    expect(await connect().dns.records(publicZone)).toHaveLength(4);
  });

  it.each([
    ["Compute's rate limit, a 403", { status: 429 }],
    ['a 503', { status: 503 }],
    ['a lost answer', { loseAnswers: true }],
  ])('is repeated under one request id after %s', async (_, fault) => {
    const { compute } = connect();
    world.gcp.setFaults({ ...fault, times: 2, writesOnly: true });
    const calls = await callsOf(() => compute.insert(address('again'), {}));
    const tries = calls.filter(line => line.includes('/addresses'));

    expect(tries).toEqual(Array(3).fill(tries[0]));
    expect(await compute.get(address('again'))).toBeDefined();
    await compute.delete(address('again'));
  });

  it('leaves a lasting fault to the step', async () => {
    world.gcp.setFaults({ down: true });
    const failure = await failureOf(connect().compute.get(address('any')));
    expect(failure).toBeInstanceOf(TargetUnavailableError);
    expect(failure.needsOperator).toBe(false);
    expect(failure.message).toContain(
      `Cannot reach Google at ${world.gcp.url}`,
    );
  });

  it('is not repeated after a refusal, which names the permission and the project', async () => {
    world.gcp.deny(project, ['compute.addresses.create']);
    const calls = await callsOf(() =>
      expect(connect().compute.insert(address('denied'), {})).rejects.toThrow(
        /addresses\/denied in project sandbox-clusters: .*compute\.addresses\.create/,
      ),
    );
    expect(calls).toHaveLength(1);
  });

  it('is not repeated once its signal has aborted', async () => {
    const abort = new AbortController();
    const stop = world.gcp.onRequest(() => abort.abort(new Error('Cancelled')));
    world.gcp.setFaults({ status: 503 });
    const { compute } = connect().until(abort.signal);
    const calls = await callsOf(() =>
      expect(compute.insert(address('late'), {})).rejects.toThrow('Cancelled'),
    );
    stop();
    expect(calls).toHaveLength(1);
  });

  it('writes nothing for a read-only target', async () => {
    const { compute, dns, iam, projects, storage } = connect({}, true);
    const ref = { project, name: 'read-only' };
    const before = world.gcp.writes.length;
    const failures = await Promise.all(
      [
        compute.insert(address(ref.name), {}),
        compute.changeSubnetPolicy(subnet, async () => []),
        dns.deleteZone(publicZone),
        iam.create(ref, {}),
        projects.enableApis(project, ['iam.googleapis.com']),
        projects.changePolicy(project, async () => []),
        storage.createBucket(ref, {}),
      ].map(failureOf),
    );
    expect(failures.map(({ name }) => name)).toEqual(
      Array(7).fill('NotAllowedError'),
    );
    expect(world.gcp.writes).toHaveLength(before);
  });
});

describe('Compute Engine', () => {
  it('throws the error inside a finished operation', async () => {
    world.gcp.setFaults({ operationError: 'ZONE_RESOURCE_POOL_EXHAUSTED' });
    const failure = await failureOf(connect().compute.insert(address('a'), {}));
    expect(isRefusal(failure, 'zoneResourcePoolExhausted')).toBe(true);
  });

  it('starts a new operation after one that failed for a passing reason', async () => {
    const { compute } = connect();
    world.gcp.setFaults({
      operationError: 'RESOURCE_NOT_READY',
      times: 1,
      writesOnly: true,
    });
    await compute.insert(address('ready'), {});
    expect(await compute.get(address('ready'))).toBeDefined();
  });

  it('makes, joins and removes resources of each scope', async () => {
    const { compute } = connect();
    const zonal = { project, zone: zones[0], name: 'web' };
    const instance = { ...zonal, collection: 'instances' };
    const group = { ...zonal, collection: 'instanceGroups' };
    const pool = regional('targetPools', 'web');
    const check = { project, collection: 'healthChecks', name: 'web' };
    const service = regional('backendServices', 'web');
    await compute.insert(instance, {
      machineType: `zones/${zones[0]}/machineTypes/n2-standard-2`,
      networkInterfaces: [{ subnetwork: pathOf(subnet) }],
      disks: [
        {
          boot: true,
          autoDelete: true,
          initializeParams: {
            diskSizeGb: '20',
            sourceImage: 'projects/rhcos-cloud/global/images/rhcos-1',
          },
        },
      ],
    });
    for (const holder of [group, pool]) {
      await compute.insert(holder, {});
      await compute.changeMembers(holder, 'add', [pathOf(instance)]);
      expect((await compute.members(holder)).map(pathOfLink)).toEqual([
        pathOf(instance),
      ]);
      await compute.changeMembers(holder, 'remove', [pathOf(instance)]);
      expect(await compute.members(holder)).toEqual([]);
    }
    await compute.stop(instance);
    expect(await compute.get(instance)).toMatchObject({ status: 'TERMINATED' });

    await compute.insert(check, { type: 'TCP', tcpHealthCheck: { port: 80 } });
    await compute.insert(service, {
      loadBalancingScheme: 'INTERNAL',
      protocol: 'TCP',
      healthChecks: [pathOf(check)],
    });
    await Promise.all(
      ['a', 'b'].map(letter =>
        compute.patch(service, async ({ description = '' }) => ({
          description: description + letter,
        })),
      ),
    );
    expect((await compute.get(service)).description).toMatch(/^(ab|ba)$/);

    const inUse = await failureOf(compute.delete(check));
    expect(isRefusal(inUse, 'resourceInUseByAnotherResource')).toBe(true);
    for (const ref of [service, check, group, pool, instance, instance]) {
      await compute.delete(ref);
      expect(await compute.get(ref)).toBeUndefined();
    }
  });
});

describe('IAM', () => {
  const grant = member => async bindings => [
    ...bindings,
    { role: `roles/test.${member.split(':')[0]}`, members: [member] },
  ];

  it("keeps others' bindings and conditions, and a write that got in between", async () => {
    const { projects } = connect();
    const { bindings } = await projects.policy(project);
    await Promise.all(
      ['user:a@example.com', 'group:b@example.com'].map(member =>
        projects.changePolicy(project, grant(member)),
      ),
    );
    const after = await projects.policy(project);
    expect(bindings.some(({ condition }) => condition)).toBe(true);
    expect(after.bindings).toEqual(expect.arrayContaining(bindings));
    expect(after.bindings).toHaveLength(bindings.length + 2);
  });

  it('waits until a new account can be given a role', async () => {
    const { iam, compute } = connect();
    const ref = { project, name: 'newcomer' };
    const member = `serviceAccount:${emailOf(ref)}`;
    const [account] = await Promise.all([
      iam.create(ref, { description: 'Ours' }),
      compute.changeSubnetPolicy(subnet, grant(member)),
    ]);
    expect(account.description).toBe('Ours');
    expect((await compute.subnetPolicy(subnet)).bindings).toContainEqual(
      expect.objectContaining({ members: [member] }),
    );
    await iam.delete(ref);
    expect(await iam.get(ref)).toBeUndefined();
  });
});

it('enables APIs', async () => {
  const { projects } = connect();
  const [api] = gcpWorld.disabledApis;
  expect(await projects.enabledApis(project)).not.toContain(api);
  await projects.enableApis(project, [api]);
  expect(await projects.enabledApis(project)).toContain(api);
});

describe('Cloud DNS', () => {
  const record = name => ({ name, type: 'A', ttl: 60, rrdatas: ['10.0.0.9'] });

  it('makes and removes a zone and its records', async () => {
    const { dns } = connect();
    const zone = { project, name: 'lab' };
    const apps = record('*.apps.lab.example.');
    await dns.createZone(zone, {
      dnsName: 'lab.example.',
      description: 'Ours',
      visibility: 'public',
    });
    await dns.change(zone, { additions: [apps] });
    expect(await dns.zones(project, 'lab.example.')).toHaveLength(1);
    expect(await dns.records(zone, apps.name)).toEqual([apps]);

    await dns.change(zone, { deletions: [apps] });
    await dns.deleteZone(zone);
    expect(await dns.zone(zone)).toBeUndefined();
  });

  it('has the step look again if a change whose answer was lost may have landed', async () => {
    const additions = [record(`lost.${gcpWorld.publicZone.domain}.`)];
    const add = () =>
      failureOf(connect().dns.change(publicZone, { additions }));
    world.gcp.setFaults({ loseAnswers: true, times: 1 });
    expect(await add()).toBeInstanceOf(TargetUnavailableError);
    expect(isRefusal(await add(), 'alreadyExists')).toBe(true);
  });
});

it('signs a URL without calling anybody, and deletes a bucket with its objects', async () => {
  const { storage } = connect();
  const bucket = { project, name: 'lab-ignition' };
  await storage.createBucket(bucket, {});
  for (const name of ['a.ign', 'b/c d', 'e']) {
    await storage.upload(bucket, name, '{"é":1}');
  }
  let url;
  const calls = await callsOf(async () => {
    url = await storage.signedUrl(bucket, 'a.ign', 60_000);
  });
  expect(calls).toEqual([]);
  expect(world.gcp.download(url)).toBe('{"é":1}');

  await storage.deleteBucket(bucket);
  expect(await storage.buckets(bucket.project, bucket.name)).toEqual([]);
});

import {
  openShiftOptionsSchema,
  openShiftSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { gcpWorld } from '@slipway/sandbox';
import { set } from 'lodash';
import { chmodSync } from 'node:fs';
import { useGcp } from '../../../connectors/google/__testUtils__/standIn';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import { openShiftProvider } from '../index';
import { checkSite, optionsOf } from '../offer';
import { clusterKeyOf, configSchema, siteOf } from '../Site';
import { checkCreate, checkDelete, checkScale } from './index';

const world = useGcp();
const { serviceProject, hostProject, region, zones, publicZone } = gcpWorld;
const gcp = 'installConfig.platform.gcp';
const masters = 'installConfig.controlPlane.platform.gcp';
const workers = 'installConfig.compute[0].platform.gcp';

function installerOf(version) {
  const script = `#!/bin/sh\necho openshift-install ${version}\n`;
  const file = world.write(`openshift-install-${version}`, script);
  chmodSync(file, 0o755);
  return file;
}

function site({ readOnly = false, google = {}, ...changes } = {}) {
  const config = configSchema.parse({
    google: world.google(google),
    regions: [region],
    publicZone: { name: publicZone.name },
    pullSecretFile: world.write('pull.json', {
      auths: { 'registry.example': { auth: 'YTpi' } },
    }),
    releases: ['4.9.1', '4.22.3'].map(version => ({
      version,
      binary: installerOf(version),
    })),
    ...changes,
  });
  return siteOf(config, { readOnly, allowedServers: [], records: {} });
}

/** `changes` are by path. */
function check(changes = {}, { name = 'lab', target = site() } = {}) {
  const spec = {
    release: '4.22.3',
    installConfig: {
      baseDomain: publicZone.domain,
      platform: {
        gcp: {
          projectID: serviceProject,
          networkProjectID: hostProject,
          region,
          network: gcpWorld.network,
          controlPlaneSubnet: gcpWorld.controlPlaneSubnet.name,
          computeSubnet: gcpWorld.computeSubnet.name,
        },
      },
    },
    sourceRanges: {
      api: ['192.0.2.0/24'],
      ingress: ['0.0.0.0/0'],
      ssh: ['192.0.2.0/24'],
    },
  };
  Object.entries(changes).forEach(([path, value]) => set(spec, path, value));
  return checkCreate(target, name, openShiftSpecSchema.parse(spec));
}

const errorsIn = findings =>
  findings.filter(({ severity }) => severity === 'error');
const errorsOf = async checking => errorsIn((await checking).findings);
const messagesOf = async checking =>
  (await errorsOf(checking)).map(({ message }) => message);

// The first call compiles Google's libraries.
jest.setTimeout(60_000);

afterEach(() => {
  world.gcp.setQuota(serviceProject, 'N2_CPUS', 200);
  world.gcp.setQuota(hostProject, 'FIREWALLS', 200);
});

describe('a new cluster', () => {
  it('gets its zones, size and APIs, and nothing is written', async () => {
    const { findings, layout, size } = await check({
      [`${workers}.type`]: 'c3-standard-4',
    });
    expect(findings.map(({ code }) => code)).toEqual(['apis-to-enable']);
    expect(layout.controlPlane.zones).toEqual(zones.slice(0, 3));
    expect(layout.workers.zones).toEqual(zones.slice(0, 2));
    expect(size).toMatchObject({ cpus: { max: 24 }, memoryGiB: { max: 96 } });
    expect(findings[0].message).toContain(
      `enable ${gcpWorld.disabledApis} in project ${serviceProject}`,
    );
    expect(world.gcp.writes).toEqual([]);
  });

  it('may have a custom machine type', async () => {
    const changes = { [`${workers}.type`]: 'n2-custom-6-24576' };
    expect(await errorsOf(check(changes))).toEqual([]);
  });

  // prettier-ignore
  it.each([
    ['a listed domain', 'corp.example', { internalDomains: ['Corp.example'], publicZone: undefined }, []],
    ["the public zone's domain", publicZone.domain, {}, []],
    ['another domain', 'a.example', { internalDomains: ['corp.example'] }, [`Use ${publicZone.domain} or corp.example.`]],
    ['any domain, where none is listed', 'a.example', { publicZone: undefined }, ['"internalDomains"']],
  ])('is judged as an internal one under %s', async (...[, domain, config, refusals]) => {
    const changes = {
      'installConfig.publish': 'Internal',
      'installConfig.baseDomain': domain,
    };
    const target = site({ reachesVpc: true, ...config });
    expect(await messagesOf(check(changes, { target }))).toEqual(
      refusals.map(refusal => expect.stringContaining(refusal)),
    );
  });

  it("never gets the key of the host project's account", () => {
    const keyFile = world.write('both.json', world.gcp.keys.both);
    const google = { keyFile, hostKeyFile: undefined };
    const { keyFile: clusterKeyFile, hostKeyFile } = world.google();

    expect(() => site({ google })).toThrow('Set "clusterKeyFile"');
    expect(() => site({ clusterKeyFile: hostKeyFile })).toThrow('host project');
    expect(
      JSON.parse(clusterKeyOf(site({ google, clusterKeyFile }).config)),
    ).toEqual(world.gcp.keys.service);
  });

  it('gives no kubeconfig on a read-only target, since that takes a write', async () => {
    const target = site({ readOnly: true });
    const connection = openShiftProvider.connect(target.config, target);
    await expect(
      connection.kubeconfig({ name: 'lab' }, { role: 'viewer' }, 'user'),
    ).rejects.toThrow('This target is read-only.');
  });

  it.each([
    ['release', '4.22.1', 'not-offered', 'The nearest is 4.22.3'],
    [`${gcp}.projectID`, 'elsewhere', 'not-offered', `Use ${serviceProject}`],
    [`${gcp}.region`, 'europe-west1', 'not-offered', `Use ${region}`],
    ['installConfig.publish', 'Internal', 'vpc-unreachable', 'reachesVpc'],
    ['installConfig.baseDomain', 'a.example', 'domain-not-served', 'Use gcp.'],
    [`${gcp}.computeSubnet`, 'comput', 'subnet-unknown', 'nearest is compute'],
    [
      `${gcp}.computeSubnet`,
      'databases',
      'subnet-outside-machine-network',
      '(10.8.0.0/24) lies outside the machine network (10.0.0.0/16)',
    ],
    [
      `${workers}.type`,
      'n2-standard-5',
      'machine-type-unknown',
      'The nearest is n2-standard-',
    ],
    [
      `${masters}.type`,
      'n2-standard-2',
      'machine-type-too-small',
      'needs 4 vCPUs and 15360 MB of memory, and n2-standard-2 has 2 and 8192',
    ],
    [`${workers}.zones[0]`, `${region}-z`, 'zone-unknown', `${region}-f`],
  ])('is refused with %s: %s', async (path, value, code, message) => {
    expect(await errorsOf(check({ [path]: value }))).toMatchObject([
      { code, path, message: expect.stringContaining(message) },
    ]);
  });

  it('is told every problem at once', async () => {
    world.gcp.deny(hostProject, ['compute.firewalls.create']);
    world.gcp.setQuota(serviceProject, 'N2_CPUS', 4);
    const changes = {
      release: '4.1.0',
      [`${gcp}.network`]: 'other',
      [`${workers}.type`]: 'c3-standard-4',
      [`${workers}.zones`]: [zones[0], zones[2]],
      'installConfig.controlPlane.architecture': 'arm64',
    };
    const errors = await errorsOf(check(changes, { name: 'taken' }));
    expect(errors.map(({ code }) => code).sort()).toEqual([
      'dns-name-taken',
      'machine-type-architecture',
      'machine-type-not-in-zone',
      'not-offered',
      'permission-missing',
      'quota-short',
      'subnet-of-other-network',
      'subnet-of-other-network',
    ]);
  });

  it('is told each missing permission, with its project and account', async () => {
    world.gcp.deny(serviceProject, [
      'compute.instances.create',
      'serviceusage.services.enable',
    ]);
    world.gcp.deny(hostProject, [
      'dns.managedZones.create',
      'compute.subnetworks.use',
    ]);
    const { service, host } = world.gcp.keys;
    const advice = 'The platform team has to grant that.';
    expect((await messagesOf(check())).sort()).toEqual(
      [
        `${service.client_email} lacks compute.instances.create, serviceusage.services.enable in project ${serviceProject}. ${advice}`,
        `${host.client_email} lacks dns.managedZones.create in project ${hostProject}. ${advice}`,
        `${service.client_email} lacks compute.subnetworks.use on the subnet control-plane and the subnet compute in project ${hostProject}. ${advice}`,
      ].sort(),
    );
  });

  it('goes on with the other checks when Google refuses one', async () => {
    world.gcp.deny(hostProject, ['compute.subnetworks.list']);
    const errors = await errorsOf(check({}, { name: 'taken' }));
    expect(errors.map(({ code }) => code).sort()).toEqual([
      'check-refused',
      'dns-name-taken',
      'permission-missing',
    ]);
  });

  it('is refused if an API that the checks call is off', async () => {
    const api = `/v1/projects/${hostProject}/services/dns.googleapis.com`;
    world.gcp.call('POST', `${api}:disable`);
    const errors = await errorsOf(check());
    world.gcp.call('POST', `${api}:enable`);
    expect(errors).toMatchObject([
      { code: 'api-disabled', message: expect.stringContaining(hostProject) },
    ]);
  });

  it('is told the metric, the need and what is free, with bootstrap counted', async () => {
    world.gcp.setQuota(serviceProject, 'N2_CPUS', 28);
    expect(await errorsOf(check())).toEqual([]);

    world.gcp.setQuota(serviceProject, 'N2_CPUS', 27);
    world.gcp.setQuota(hostProject, 'FIREWALLS', 3);
    expect(await messagesOf(check())).toEqual([
      expect.stringMatching(
        /FIREWALLS is short in project sandbox-network: this needs \d+, and 2 are free/,
      ),
      expect.stringContaining(
        'N2_CPUS is short in project sandbox-clusters, us-central1: this needs 28, and 27 are free',
      ),
    ]);
  });

  it('is refused if the network sees a private zone of its domain', async () => {
    const networkUrl = `https://www.googleapis.com/compute/v1/projects/${hostProject}/global/networks/${gcpWorld.network}`;
    world.gcp.call('POST', `/dns/v1/projects/${hostProject}/managedZones`, {
      name: 'old-private-zone',
      dnsName: `old.${publicZone.domain}.`,
      description: '',
      visibility: 'private',
      privateVisibilityConfig: { networks: [{ networkUrl }] },
    });
    expect(await messagesOf(check({}, { name: 'old' }))).toEqual([
      expect.stringContaining('The private zone old-private-zone'),
    ]);
  });

  it('is refused if a subnet cannot hold its machines', async () => {
    const path = `/compute/v1/projects/${hostProject}/regions/${region}/subnetworks`;
    world.gcp.call('POST', path, {
      name: 'tiny',
      network: `projects/${hostProject}/global/networks/${gcpWorld.network}`,
      ipCidrRange: '10.0.255.0/29',
    });
    expect(
      await messagesOf(check({ [`${gcp}.controlPlaneSubnet`]: 'tiny' })),
    ).toEqual([
      expect.stringContaining('has 4 addresses, and the cluster needs 5'),
    ]);
  });

  it('is refused if the VPC is not shared with its project', async () => {
    const google = { serviceProject: hostProject, hostProject: serviceProject };
    const keyFile = world.write('both.json', world.gcp.keys.both);
    const target = site({
      google: { ...google, keyFile, hostKeyFile: keyFile },
      clusterKeyFile: world.google().keyFile,
    });
    const changes = {
      [`${gcp}.projectID`]: hostProject,
      [`${gcp}.networkProjectID`]: serviceProject,
    };
    expect(await messagesOf(check(changes, { target }))).toContainEqual(
      expect.stringContaining('which is attached to no host project'),
    );
  });

  it('costs no call if the spec does not say where', async () => {
    const before = world.gcp.requests.length;
    const { rows } = await check({ [`${gcp}.computeSubnet`]: '../..' });
    expect(rows).toEqual([]);
    expect(world.gcp.requests).toHaveLength(before);
  });

  it('is not judged while Google does not answer', async () => {
    world.gcp.setFaults({ status: 401, api: 'dns' });
    await expect(check()).rejects.toBeInstanceOf(TargetUnavailableError);
  });
});

describe('a cluster that is there', () => {
  const scaled = (layout, replicas) => ({
    ...layout,
    workers: { ...layout.workers, replicas },
  });

  it('needs quota only for the workers that it gains', async () => {
    const { layout } = await check();
    world.gcp.setQuota(serviceProject, 'N2_CPUS', 4);
    const to = replicas => checkScale(site(), layout, scaled(layout, replicas));
    expect(await to(2)).toMatchObject({
      findings: [],
      size: { nodes: { max: 5 } },
    });
    expect(await messagesOf(to(5))).toEqual([
      expect.stringContaining('this needs 8, and 4 are free'),
    ]);
  });

  it('needs only the rights to remove, to be deleted', async () => {
    const { layout } = await check();
    world.gcp.deny(hostProject, [
      'compute.firewalls.create',
      'compute.firewalls.delete',
    ]);
    expect(await checkDelete(site(), layout)).toMatchObject([
      { message: expect.stringContaining('lacks compute.firewalls.delete in') },
    ]);
  });
});

describe('the target', () => {
  it('lists its missing rights, and only those to read if it is read-only', async () => {
    expect((await checkSite(site())).missingRights).toEqual([]);

    world.gcp.deny(hostProject, [
      'compute.firewalls.create',
      'compute.routers.list',
    ]);
    expect((await checkSite(site())).missingRights).toEqual([
      `compute.firewalls.create in project ${hostProject}`,
      `compute.routers.list in project ${hostProject}`,
    ]);
    expect((await checkSite(site({ readOnly: true }))).missingRights).toEqual([
      `compute.routers.list in project ${hostProject}`,
    ]);
  });

  it('is unavailable if a binary installs another release', async () => {
    const releases = [{ version: '4.22.3', binary: installerOf('4.21.0') }];
    await expect(checkSite(site({ releases }))).rejects.toThrow(
      'but it installs 4.21.0',
    );
  });

  it('offers releases, subnets and the machine types that fit a worker', async () => {
    const options = openShiftOptionsSchema.parse(await optionsOf(site()));
    const [{ subnets, machineTypes, freeQuota }] = options.regions;
    const zonesOf = name =>
      machineTypes.find(type => type.name === name)?.zones;
    expect(options).toMatchObject({
      releases: ['4.22.3', '4.9.1'],
      baseDomain: publicZone.domain,
      publish: ['External'],
    });
    expect(subnets).toContainEqual({
      ...gcpWorld.computeSubnet,
      network: gcpWorld.network,
    });
    expect(zonesOf('c3-standard-4')).toEqual(zones.slice(0, 2));
    expect(zonesOf('n1-standard-1')).toBeUndefined();
    expect(freeQuota.N2_CPUS).toBe(200);
  });

  it('refuses a pull secret without registries, and does not quote it', () => {
    const pullSecretFile = world.write('bad.json', '{"auths": "hunter2"}');
    expect(() => site({ pullSecretFile })).toThrow(
      /^(?!.*hunter2).*is not a pull secret/,
    );
  });
});

import { applyPatch } from '@slipway/plugin-cluster-common';
import { resolveOpenShiftSpec } from '@slipway/plugin-cluster-common/internal';
import fc from 'fast-check';
import { cloneDeep, set } from 'lodash';
import { checkChange, checkSpec } from '.';

const valid = {
  release: '4.22.3',
  sourceRanges: { api: ['198.51.100.0/24'], ingress: ['10.0.0.0/8'] },
  installConfig: {
    baseDomain: 'example.org.',
    credentialsMode: 'Passthrough',
    platform: {
      gcp: {
        projectID: 'service',
        networkProjectID: 'host',
        region: 'europe-west1',
        network: 'vpc',
        controlPlaneSubnet: 'masters',
        computeSubnet: 'workers',
      },
    },
  },
};

const gcp = 'platform.gcp';
const worker = 'compute[0].platform.gcp';
const pods = 'networking.clusterNetwork';
const machines = 'networking.machineNetwork[0].cidr';

function check(changes: object, name = 'lab') {
  const spec = cloneDeep(valid);
  for (const [path, value] of Object.entries(changes)) {
    set(path.startsWith('sourceR') ? spec : spec.installConfig, path, value);
  }
  return checkSpec(spec, name);
}

function publicKey(type: string, ...lengths: number[]) {
  const fields = [Buffer.from(type), ...lengths.map(n => Buffer.alloc(n, 7))];
  const blob = Buffer.concat(
    fields.flatMap(field => [Buffer.from([0, 0, 0, field.length]), field]),
  );
  return `${type} ${blob.toString('base64')}`;
}
const ed25519 = publicKey('ssh-ed25519', 32);
const rsa = publicKey('ssh-rsa', 3, 129);

describe('checkSpec', () => {
  it("names and counts the workers, drops blanks, and resolves to the installer's defaults", () => {
    const { spec, parsed, findings } = check({
      controlPlane: { platform: {} },
      sshKey: '',
      [`${gcp}.defaultMachinePlatform`]: { osDisk: { diskSizeGB: 0 } },
    });
    expect(findings).toEqual([]);
    expect(spec.installConfig).toMatchObject({
      apiVersion: 'v1',
      compute: [{ name: 'worker', replicas: 3 }],
    });
    expect(spec.installConfig).not.toHaveProperty('controlPlane');
    expect(resolveOpenShiftSpec(parsed)).toMatchObject({
      baseDomain: 'example.org',
      publish: 'External',
      workers: { machineType: 'n2-standard-4', diskSizeGB: 128 },
      clusterNetworks: [{ cidr: '10.128.0.0/14', hostPrefix: 23 }],
    });
  });

  it("lets a pool's own settings win over those for all machines", () => {
    const { parsed } = check({
      [`${gcp}.defaultMachinePlatform`]: { type: 'a', secureBoot: 'Enabled' },
      [`${worker}.type`]: 'b',
    });
    expect(resolveOpenShiftSpec(parsed)).toMatchObject({
      controlPlane: { machineType: 'a', secureBoot: true },
      workers: { machineType: 'b', secureBoot: true },
    });
  });

  // prettier-ignore
  it.each([
    ['OVNKubernetes in another case', 'networking.networkType', 'ovnkubernetes'],
    ['a /12 for services', 'networking.serviceNetwork', ['172.32.0.0/12']],
    ['the smallest disk', `${worker}.osDisk.diskSizeGB`, 16],
    ['pd-standard for workers', `${worker}.osDisk.diskType`, 'pd-standard'],
    ['amd64', 'compute[0].architecture', 'amd64'],
    ['two workers', 'compute[0].replicas', 2],
    ['keys with options, comments and blank lines', 'sshKey', `no-pty ${rsa} me@home\r\n\n${ed25519}\n`],
    ['no SSH ranges', 'sourceRanges.ssh', []],
  ])('allows %s', (_, path, value) => {
    expect(check({ [path]: value }).findings).toEqual([]);
  });

  // prettier-ignore
  it.each([
    ['another apiVersion', 'apiVersion', 'v2', 'Use v1'],
    ['no domain', 'baseDomain', null, 'Give the domain'],
    ['capitals in the domain', 'baseDomain', 'Example.org', 'lower-case'],
    ['a domain with no room for the name', 'baseDomain', `${'a.'.repeat(125)}bc`, '253'],
    ['Mixed', 'publish', 'Mixed', 'Internal'],
    ['no credentials mode', 'credentialsMode', null, 'cannot mint'],
    ['Manual', 'credentialsMode', 'Manual', 'each operator'],
    ['no host project', `${gcp}.networkProjectID`, null, 'host project'],
    ['a subnet as a URL', `${gcp}.computeSubnet`, 'projects/host/subnetworks/a', 'not a URL'],
    ['a reserved label', `${gcp}.userLabels[0]`, { key: 'openshift-io-a', value: 'b' }, "cluster's own"],
    ['a label in capitals', `${gcp}.userLabels[0]`, { key: 'team', value: 'B' }, 'lower-case'],
    ['33 labels', `${gcp}.userLabels`, Array(33).fill({ key: 'a', value: 'b' }), 'at most 32'],
    ['one master', 'controlPlane.replicas', 1, 'three'],
    ['no workers', 'compute[0].replicas', 0, 'at least 2'],
    ['251 workers', 'compute[0].replicas', 251, 'at most 250'],
    ['a count in quotes', 'compute[0].replicas', '3', 'expected number'],
    ['a pool of another name', 'compute[0].name', 'edge', 'named worker'],
    ['a zone of a region with a longer name', `${worker}.zones[0]`, 'europe-west10-a', 'not a zone of'],
    ['a tiny disk', `${worker}.osDisk.diskSizeGB`, 15, 'from 16'],
    ['a mistyped disk', `${worker}.osDisk.diskType`, 'pd-sdd', 'nearest is pd-ssd'],
    ['pd-standard for masters', 'controlPlane.platform.gcp.osDisk.diskType', 'pd-standard', 'etcd'],
    ['arm64', 'compute[0].architecture', 'arm64', 'only amd64'],
    ["a service account of one's own", `${worker}.serviceAccount`, 'a@b', 'Slipway makes'],
    ["a private zone of one's own", `${gcp}.dns`, { privateZone: { name: 'a' } }, 'Slipway makes'],
    ['OpenShiftSDN in any case', 'networking.networkType', 'openshiftSDN', 'installers refuse'],
    ['another plugin', 'networking.networkType', 'Calico', 'manifests'],
    ['a range with host bits', machines, '10.0.0.1/16', 'Write 10.0.0.0/16'],
    ['everything as a network', machines, '0.0.0.0/0', 'cannot start'],
    ['IPv6', machines, 'fd00::/48', 'IPv4 only'],
    ["OVN's own range", machines, '100.88.1.0/24', '100.88.0.0/16'],
    ['services among the machines', 'networking.serviceNetwork[0]', '10.0.4.0/24', 'machine network 10.0.0.0/16'],
    ['a /11 for services', 'networking.serviceNetwork[0]', '172.32.0.0/11', '/12'],
    ['an unknown field', 'baseDomian', 'a', 'nearest is baseDomain'],
    ['a key of every object', 'valueOf', 'a', 'no such field'],
    ['a key in another case', `${gcp}.ProjectID`, 'a', 'Spell it projectID'],
    ['an old spelling', 'networking.machineCIDR', '10.0.0.0/16', 'Use machineNetwork'],
    ['a removed field', `${gcp}.licenses`, ['a'], 'no longer'],
    ['a wrong value that is only passed on', 'cpuPartitioningMode', 'Some', 'AllNodes'],
    ['a pull secret', 'pullSecret', '{"auths":{"a":"hunter2"}}', 'from the target'],
    ['a private key', 'sshKey', '-----BEGIN RSA PRIVATE KEY-----\nhunter2', 'private key'],
    ["a proxy's password", 'proxy.httpProxy', 'http://me:hunter2@proxy', 'password'],
    ['a proxy without a scheme', 'proxy.httpsProxy', 'proxy:3128', 'Write a URL'],
    ['a key that was cut short', 'sshKey', rsa.slice(0, 60), 'whole public key'],
    ['no API ranges', 'sourceRanges.api', [], 'Say which'],
    ['a bare address', 'sourceRanges.api[0]', '198.51.100.7', '198.51.100.7/32'],
    ['ranges for something else', 'sourceRanges.console', ['10.0.0.0/8'], 'no such field'],
  ])('refuses %s', (_, path, value, words) => {
    const { findings } = check({ [path]: value });
    expect(findings).toEqual([
      expect.objectContaining({
        severity: 'error',
        path: path.startsWith('sourceR') ? path : `installConfig.${path}`,
        message: expect.stringContaining(words),
      }),
    ]);
    expect(JSON.stringify(findings)).not.toContain('hunter2');
  });

  // prettier-ignore
  it.each([
    ['a pod network without a prefix', { [pods]: [{ cidr: '10.128.0.0/14' }] }, ['host-prefix']],
    ['a prefix wider than its network', { [pods]: [{ cidr: '10.128.0.0/14', hostPrefix: 13 }] }, ['host-prefix']],
    ['prefixes that differ', { [pods]: [{ cidr: '10.128.0.0/14', hostPrefix: 23 }, { cidr: '10.132.0.0/14', hostPrefix: 24 }] }, ['host-prefix']],
    ['room for four of six nodes', { [pods]: [{ cidr: '10.128.0.0/21', hostPrefix: 23 }] }, ['pod-network-full']],
    ['room for all eight nodes', { [pods]: [{ cidr: '10.128.0.0/20', hostPrefix: 23 }], 'compute[0].replicas': 5 }, []],
    ['two service networks', { 'networking.serviceNetwork': ['172.30.0.0/16', '172.31.0.0/16'] }, ['service-network']],
    ["Docker's bridge", { [machines]: '172.17.0.0/20' }, ['range-docker']],
    ['a join subnet that was moved away', { [machines]: '100.64.0.0/20', 'networking.ovnKubernetesConfig.ipv4.internalJoinSubnet': '100.99.0.0/16' }, []],
    ["a path as a disk key's project", { [`${worker}.osDisk.encryptionKey.kmsKey`]: { name: 'a', keyRing: 'b', location: 'c', projectID: 'd/locations/e' } }, ['field-invalid']],
    ['two pools', { compute: [{ name: 'worker' }, { name: 'edge' }] }, ['pool-unsupported']],
    ['FIPS with RSA', { fips: true, sshKey: rsa }, ['fips-host']],
    ['FIPS with Ed25519', { fips: true, sshKey: ed25519 }, ['ssh-key-fips', 'fips-host']],
    ['the old mirrors', { imageContentSources: [{ source: 'a' }] }, ['field-deprecated']],
    ['both kinds of mirrors', { imageContentSources: [{ source: 'a' }], imageDigestSources: [{ source: 'a' }] }, ['mirrors-twice']],
    ['the internet in halves', { 'sourceRanges.api': ['0.0.0.0/1', '128.0.0.0/1'] }, ['open-to-all', 'open-to-all']],
    ['another platform, and nothing else', { platform: { none: {} }, publish: 7 }, ['other-platform']],
    ['thousands of ranges', { 'sourceRanges.api': Array(200_000).fill('a') }, ['too-large']],
    ['several faults at once', { publish: 7, baseDomain: '-', 'compute[0].replicas': 0 }, ['field-invalid', 'domain-invalid', 'replicas']],
  ])('judges %s', (_, changes, codes) => {
    expect(check(changes).findings.map(({ code }) => code)).toEqual(codes);
  });

  it.each([
    'my_lab',
    '1lab',
    'goo-goog',
    'a'.repeat(54),
    'a'.repeat(55),
    'googly',
    'my-g00gle',
  ])('takes the name %s only if the installer does', name => {
    const isGood = ['goo-goog', 'a'.repeat(54)].includes(name);
    expect(check({}, name).findings.map(({ path }) => path)).toEqual(
      isGood ? [] : ['name'],
    );
  });

  it('lists what it only passes on, and the servers that this names', () => {
    const { findings, unmodelled, references } = check({
      [`${worker}.tags`]: ['web'],
      proxy: { httpProxy: 'http://proxy.example.org:3128' },
      imageDigestSources: [{ source: 'a', mirrors: ['mirror.example.org/a'] }],
    });
    expect(findings).toEqual([]);
    expect(unmodelled).toEqual(
      [`${worker}.tags`, 'proxy', 'imageDigestSources'].map(
        path => `installConfig.${path}`,
      ),
    );
    expect(references.map(({ name }) => name)).toEqual([
      'proxy.example.org',
      'mirror.example.org',
    ]);
  });

  it('answers any value in any field with findings, and is settled after one pass', () => {
    // prettier-ignore
    const paths = ['compute', 'compute[0]', 'networking', pods, `${pods}[0]`, `${pods}[0].cidr`, 'networking.serviceNetwork', 'platform', gcp, `${gcp}.userLabels`, `${worker}.osDisk.encryptionKey`, `${worker}.zones`, 'proxy.httpProxy', 'imageDigestSources[0].mirrors', 'sshKey', 'sourceRanges', 'sourceRanges.api'];
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom({ toString: 1 }, [{ toString: 1 }], [null], [[]]),
    );
    fc.assert(
      fc.property(fc.constantFrom(...paths), values, (path, value) => {
        const { spec } = check({ [path]: value });
        expect(checkSpec(spec, 'lab').spec).toEqual(spec);
      }),
      { seed: 7, numRuns: 500 },
    );
  });
});

describe('checkChange', () => {
  const { spec } = check({});
  const change = (patch: {}) =>
    checkChange(spec, checkSpec(applyPatch(spec, patch), 'lab').spec);
  const workers = (fields: {}) => ({
    installConfig: { compute: [{ name: 'worker', ...fields }] },
  });

  it.each([
    [5, 'Adds 2 workers, making 5.', 'none'],
    [2, 'Drains and deletes the last worker, leaving 2.', 'destructive'],
  ])('describes scaling to %d', (replicas, words, disruption) => {
    expect(change(workers({ replicas }))).toMatchObject({
      findings: [],
      changes: [{ description: expect.stringContaining(words), disruption }],
    });
  });

  it.each([
    [{ release: '4.23.0' }, 'oc adm upgrade'],
    [{ sourceRanges: { ssh: ['10.0.0.0/8'] } }, 'firewall rules'],
    [workers({ platform: { gcp: { type: 'e2-standard-8' } } }), 'new cluster'],
  ])('refuses %j', (patch, words) => {
    expect(change(patch)).toMatchObject({
      changes: [],
      findings: [
        { code: 'field-fixed', message: expect.stringContaining(words) },
      ],
    });
  });
});

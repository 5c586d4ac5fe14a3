import fc from 'fast-check';
import { omit, once } from 'lodash';
import { parse } from 'yaml';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import { installConfig, startInstaller } from './__testUtils__/startInstaller';
import { CertificatesExpiredError } from './ignition';
import { editManifests } from './manifests';
import { prepareInstall } from './prepare';
import { shapeScrubber } from './scrub';
import { changeFolder, discardInstallation, readInstallation } from './stored';
import { waitForBootstrap, waitForInstall } from './waits';

const scheduler = 'manifests/cluster-scheduler-02-config.yml';
const dns = 'manifests/cluster-dns-02-config.yml';
const cloud = 'manifests/cloud-provider-config.yaml';
const ingress = 'manifests/cluster-ingress-default-ingresscontroller.yaml';

describe('editManifests', () => {
  const network = { project: 'host', name: 'vpc', workerSubnet: 'nodes' };
  const given = {
    [scheduler]: 'kind: Scheduler\nspec: {mastersSchedulable: true}',
    [dns]: 'kind: DNS\nspec: {baseDomain: a, privateZone: {}, publicZone: {}}',
    [cloud]:
      'kind: ConfigMap\ndata:\n  config: |\n    [global]\n    node-tags = a\n    subnetwork-name   = old\n',
    [ingress]:
      'kind: IngressController\nspec:\n  replicas: 2\n  endpointPublishingStrategy: {type: LoadBalancerService, loadBalancer: {scope: Internal}}',
    'openshift/99_any-name.yaml': 'kind: MachineSet',
    'openshift/99_ssh.yaml': 'kind: MachineConfig',
  };

  it('leaves machines, load balancers and records to Slipway', () => {
    const files = editManifests(given, network);

    expect(files).not.toHaveProperty(['openshift/99_any-name.yaml']);
    expect(files['openshift/99_ssh.yaml']).toBe('kind: MachineConfig');
    expect(parse(files[scheduler]).spec.mastersSchedulable).toBe(false);
    expect(parse(files[dns]).spec).toEqual({ baseDomain: 'a' });
    expect(parse(files[ingress]).spec).toEqual({
      replicas: 2,
      endpointPublishingStrategy: { type: 'HostNetwork' },
    });
    expect(parse(files[cloud]).data.config).toBe(
      '[global]\nnetwork-project-id = host\nnetwork-name = vpc\nsubnetwork-name = nodes\nnode-tags = a\n',
    );
  });

  it('writes the ingress controller where the installer has not', () => {
    const files = editManifests(omit(given, ingress), network);
    expect(parse(files[ingress])).toEqual({
      apiVersion: 'operator.openshift.io/v1',
      kind: 'IngressController',
      metadata: { name: 'default', namespace: 'openshift-ingress-operator' },
      spec: { endpointPublishingStrategy: { type: 'HostNetwork' } },
    });
  });

  it('changes nothing the second time', () => {
    const name = fc.stringMatching(/^[a-z][a-z0-9-]{0,62}$/);
    const networks = fc.record({ project: name, name, workerSubnet: name });
    fc.assert(
      fc.property(networks, each => {
        const edited = editManifests(given, each);
        expect(editManifests(edited, each)).toEqual(edited);
        expect(parse(edited[cloud]).data.config).toContain(`= ${each.name}\n`);
      }),
      { seed: 7, numRuns: 20 },
    );
  });

  it.each([
    ['is missing', { [scheduler]: '' }, /no Scheduler in manifests/],
    ['is not YAML', { [dns]: 'kind: DNS\nspec: [' }, /no DNS in manifests/],
    ['has no section', { [cloud]: 'kind: ConfigMap' }, /without \[global\]/],
  ])('refuses a manifest that %s', (_, change, message) => {
    expect(() => editManifests({ ...given, ...change }, network)).toThrow(
      message,
    );
  });
});

describe('a secret that Slipway has not seen yet', () => {
  const digest = `pulling release@sha256:${'0a'.repeat(32)}`;
  it.each([
    ['a quoted password', 'and password: "x y"', 'and password: "***"'],
    ['an escaped one', 'password: \\"x\\"', 'password: \\"***\\"'],
    ["kubeadmin's alone", 'use aB3de-fGh1j-kLm2n-pQr4s.', 'use ***.'],
    ['a key in base64', `data: ${'TUlJ'.repeat(20)}==`, 'data: ***'],
    [
      'a key on one line',
      '-----BEGIN RSA PRIVATE KEY-----\\nabc\\n-----END',
      '-----BEGIN RSA PRIVATE KEY-----***-----END',
    ],
    [
      'a key on several',
      '-----BEGIN PRIVATE KEY-----\nabc\n-----END PRIVATE KEY-----\nnext',
      '-----BEGIN PRIVATE KEY-----\n***\n***\nnext',
    ],
    ['nothing in a digest', digest, digest],
  ])('hides %s', (_, printed, shown) => {
    expect(printed.split('\n').map(shapeScrubber()).join('\n')).toBe(shown);
  });
});

describe('running the installer', () => {
  let site: Awaited<ReturnType<typeof startInstaller>>;
  beforeAll(async () => {
    site = await startInstaller();
  });
  afterEach(() => site.openShift.setFaults({}));
  afterAll(() => site.stop());

  it('makes the Ignition files once, and anew only after a clean start', async () => {
    const context = site.begin();
    const prepare = () => prepareInstall(site.setup, context, site.order);
    const first = await prepare();

    const [manifests, ignition] = site.openShift.runs.slice(-2);
    expect(manifests.key).toBe(site.setup.key);
    expect(parse(manifests.files['install-config.yaml'])).toMatchObject({
      metadata: { name: 'lab' },
      compute: [{ name: 'worker', replicas: 0 }],
      pullSecret: site.setup.pullSecret,
    });
    expect(Object.keys(ignition.files).sort()).toEqual([
      '.openshift_install_state.json',
      cloud,
      dns,
      ingress,
      scheduler,
      'openshift/99_cloud-creds-secret.yaml',
    ]);
    expect(first.image).toEqual({
      project: 'rhcos-cloud',
      name: 'rhcos-4-22-1-gcp-x86-64',
    });
    const hoursLeft = (Date.parse(first.certificatesEndAt) - Date.now()) / 36e5;
    expect(hoursLeft).toBeCloseTo(24, 0);

    expect(await prepare()).toEqual(first);
    expect(site.openShift.runs.at(-1)).toBe(ignition);
    await discardInstallation(context.secrets, first);
    expect(await readInstallation(context.secrets)).toBeUndefined();
    const second = await prepare();
    expect(second.infraId).not.toBe(first.infraId);
    await discardInstallation(context.secrets, first);
    expect(await readInstallation(context.secrets)).toEqual(second);
  });

  it('gives two tries at once the same installation', async () => {
    const context = site.begin();
    const [one, other] = await Promise.all(
      [1, 2].map(() => prepareInstall(site.setup, context, site.order)),
    );
    expect(one).toEqual(other);
  });

  it('lets no stalled try undo that bootstrap has finished', async () => {
    const context = site.begin();
    const { secrets } = context;
    const overtake = once(async () => {
      await prepareInstall(site.setup, context, site.order);
      await changeFolder(secrets, async folder => ({
        ...folder,
        isBootstrapped: true,
      }));
    });
    const stalling: typeof secrets = {
      ...secrets,
      set: (...args) => overtake().then(() => secrets.set(...args)),
      replace: (...args) => overtake().then(() => secrets.replace(...args)),
    };

    const stalled = { ...context, secrets: stalling };
    await prepareInstall(site.setup, stalled, site.order);
    expect(await readInstallation(secrets)).toMatchObject({
      isBootstrapped: true,
    });
  });

  it('says that the certificates have expired, and does not wait', async () => {
    const context = site.begin();
    site.openShift.setFaults({ expiredCertificates: true });
    await prepareInstall(site.setup, context, site.order);

    await expect(waitForBootstrap(site.setup, context)).rejects.toThrow(
      CertificatesExpiredError,
    );
    expect(site.openShift.runs.at(-1)?.command).toBe('create ignition-configs');
  });

  it('refuses a binary of another release', async () => {
    const order = { ...site.order, release: '4.22.10' };
    await expect(
      prepareInstall(site.setup, site.begin(), order),
    ).rejects.toThrow('as OpenShift 4.22.10, but it installs 4.22.1.');
  });

  it('stores nothing when the install config is refused', async () => {
    const context = site.begin();
    const config = { ...installConfig, baseDomain: 'example.org' };
    await expect(
      prepareInstall(site.setup, context, {
        ...site.order,
        installConfig: config,
      }),
    ).rejects.toThrow(/refused the install config: .*no matching public DNS/);
    expect(await readInstallation(context.secrets)).toBeUndefined();
  });

  it('hides the pull secret and the key, in the log and in the error', async () => {
    const context = site.begin();
    const { private_key: privateKey } = site.gcp.keys.both;
    const [{ auth }] = Object.values<{ auth: string }>(
      JSON.parse(site.setup.pullSecret).auths,
    );
    const message = `${privateKey}Invalid value: ${JSON.stringify(site.setup.pullSecret)} (${auth}, ${atob(auth)})`;
    site.openShift.setFaults({
      exit: { command: 'manifests', code: 3, message },
    });

    const failure = await prepareInstall(site.setup, context, site.order).catch(
      String,
    );
    for (const shown of [failure, context.lines.join('\n')]) {
      expect(shown).toContain('Invalid value: "***" (***, ***)');
      expect(shown).not.toContain(privateKey.split('\n').at(-3));
    }
  });

  it("takes Google's outage for one", async () => {
    const message = 'googleapi: Error 503: Backend Error';
    site.openShift.setFaults({
      exit: { command: 'manifests', code: 3, message },
    });
    await expect(
      prepareInstall(site.setup, site.begin(), site.order),
    ).rejects.toThrow(TargetUnavailableError);
  });

  it('tells apart the ways in which a wait ends', async () => {
    const context = site.begin();
    await prepareInstall(site.setup, context, site.order);
    const endWith = (code: number) => {
      const exit = { command: 'wait-for', code, message: 'dial tcp: no' };
      site.openShift.setFaults({ exit });
      return waitForInstall(site.setup, context);
    };

    site.openShift.setFaults({ patienceMs: 0 });
    await expect(waitForBootstrap(site.setup, context)).rejects.toThrow(
      /^Bootstrap did not finish: .* A retry waits again\.$/,
    );
    expect(await readInstallation(context.secrets)).toMatchObject({
      isBootstrapped: false,
    });
    await expect(endWith(6)).rejects.toThrow(/^The cluster did not finish/);
    await expect(endWith(7)).rejects.toThrow(/operators did not settle/);
    await expect(endWith(8)).rejects.toThrow(TargetUnavailableError);
  });
});

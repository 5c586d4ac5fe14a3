import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  CertificatesV1Api,
  CoreV1Api,
  KubeConfig,
  PatchStrategy,
  RbacAuthorizationV1Api,
  setHeaderOptions,
  VersionApi,
} from '@kubernetes/client-node';
import { stringify } from 'yaml';
import { newAuthority } from './certificates';
import { startPuppet } from './startPuppet';

const folder = mkdtempSync(join(tmpdir(), 'slipway-puppet-'));
const profile = 'profile::slipway_k8s';
const secretKey = 'k8s::server::resources::bootstrap::secret';
const tokenKey = 'k8s::node::node_token';
const secret = 'abcdefghij012345';
const sensitive = { convert_to: 'Sensitive' };

describe("the stand-in for Puppet's hosts", () => {
  let puppet: Awaited<ReturnType<typeof startPuppet>>;
  let ca: { cert: string; key: string };
  let url: string;

  function write(name: string, data: object) {
    puppet.repository.commit({
      [`data/nodes/${name}.yaml`]: stringify({
        classes: [profile],
        lookup_options: {
          [secretKey]: sensitive,
          [tokenKey]: sensitive,
          [`${profile}::ca_key`]: sensitive,
        },
        'k8s::version': '1.30.5',
        'k8s::control_plane_url': url,
        [`${profile}::ca_cert`]: ca.cert,
        ...data,
      }),
    });
  }
  const server = (data = {}) => ({
    'k8s::role': 'server',
    'k8s::server::etcd_servers': ['https://cp:2379'],
    [secretKey]: secret,
    [`${profile}::ca_key`]: ca.key,
    ...data,
  });
  const node = (data = {}) => ({
    'k8s::role': 'node',
    [tokenKey]: `puppet.${secret}`,
    ...data,
  });
  async function configOf(address = url) {
    const config = new KubeConfig();
    config.loadFromString(await puppet.cluster(address).kubeconfig());
    return config;
  }
  const runOne = async (name: string) => (await puppet.run(name))[0];

  beforeAll(async () => {
    [puppet, ca] = await Promise.all([
      startPuppet({ folder, addresses: 2 }),
      newAuthority('CN=kube-ca'),
    ]);
    [url] = puppet.controlPlaneUrls;
    puppet.repository.commit({
      'site-modules/profile/manifests/slipway_k8s.pp': '',
    });
    write('cp', server());
    write('worker', node());
  }, 30_000);
  afterAll(async () => {
    await puppet.stop();
    rmSync(folder, { recursive: true });
  });

  it('lets a node join only after a server has run', async () => {
    puppet.setFaults({ heldHosts: ['cp'] });
    expect(await puppet.run()).toEqual([
      { certname: 'spare1.sandbox.test', state: 'idle' },
      expect.objectContaining({ certname: 'worker', state: 'waiting' }),
    ]);
    puppet.setFaults({});
    await puppet.run();
    const api = (await configOf()).makeApiClient(CoreV1Api);
    expect((await api.listNode()).items).toMatchObject([
      { metadata: { name: 'cp' } },
      { status: { nodeInfo: { kubeletVersion: 'v1.30.5' } } },
    ]);
  });

  it.each([
    [
      'a wrong token',
      () => node({ [tokenKey]: 'puppet.0000000000000000' }),
      'refuses its token',
    ],
    [
      'a token that is not Sensitive',
      () => node({ lookup_options: {} }),
      'expects a Sensitive value',
    ],
    [
      'a server without etcd servers',
      () => server({ 'k8s::server::etcd_servers': null }),
      'etcd_servers is missing',
    ],
    [
      'a server whose URL is not on loopback',
      () => server({ 'k8s::control_plane_url': 'https://cp.invalid:6443' }),
      'serves only https://127.0.0.1',
    ],
  ])('keeps out %s', async (_, data, cause) => {
    write('other', data());
    expect((await runOne('other')).cause).toContain(cause);
    expect(puppet.cluster(url).nodes()).toHaveLength(2);
    puppet.repository.commit({ 'data/nodes/other.yaml': null });
  });

  it("takes the approval of a node's serving certificate", async () => {
    const api = (await configOf()).makeApiClient(CertificatesV1Api);
    const [request] = (await api.listCertificateSigningRequest()).items;
    await api.replaceCertificateSigningRequestApproval({
      name: request.metadata?.name ?? '',
      body: {
        ...request,
        status: { conditions: [{ type: 'Approved', status: 'True' }] },
      },
    });
    expect(puppet.cluster(url).nodes()).toMatchObject([
      { name: 'cp', serving: false },
      { name: 'worker', serving: true },
    ]);
  });

  it('gives a group only the rights of its binding', async () => {
    const config = await configOf();
    const rbac = (await configOf()).makeApiClient(RbacAuthorizationV1Api);
    config.users = [{ name: 'stand-in', token: `puppet.${secret}` }];
    const api = config.makeApiClient(CoreV1Api);
    await expect(api.listPodForAllNamespaces()).rejects.toMatchObject({
      code: 403,
    });
    await rbac.createClusterRoleBinding({
      body: {
        metadata: { name: 'viewers' },
        roleRef: { apiGroup: '', kind: 'ClusterRole', name: 'view' },
        subjects: [{ kind: 'Group', name: 'system:bootstrappers' }],
      },
    });
    expect((await api.listPodForAllNamespaces()).items).toHaveLength(4);
    await expect(api.listNode()).rejects.toMatchObject({ code: 403 });
  });

  it('moves an evicted Pod off a cordoned Node, unless a budget forbids it', async () => {
    const cluster = puppet.cluster(url);
    const api = (await configOf()).makeApiClient(CoreV1Api);
    const webPods = () =>
      cluster.pods().filter(pod => pod.name.startsWith('web'));
    const name = webPods().find(pod => pod.node === 'worker')?.name ?? '';
    const evict = () =>
      api.createNamespacedPodEviction({
        namespace: 'default',
        name,
        body: { metadata: { name } },
      });
    await api.patchNode(
      { name: 'worker', body: { spec: { unschedulable: true } } },
      setHeaderOptions('Content-Type', PatchStrategy.MergePatch),
    );
    cluster.blockEvictions(true);
    await expect(evict()).rejects.toMatchObject({ code: 429 });
    cluster.blockEvictions(false);
    await evict();
    await puppet.run();
    expect(webPods().map(pod => pod.node)).toEqual(['cp', 'cp']);
  });

  it('runs a second cluster with its own CA, once most of etcd is there', async () => {
    const [, second] = puppet.controlPlaneUrls;
    const data = server({
      'k8s::control_plane_url': second,
      'k8s::server::generate_ca': true,
      'k8s::server::etcd_servers': ['a', 'b', 'c'],
    });
    write('a', data);
    write('b', data);
    expect(await runOne('a')).toMatchObject({ state: 'waiting' });
    expect(await runOne('b')).toMatchObject({ state: 'running' });

    const config = await configOf(second);
    const api = () => config.makeApiClient(CoreV1Api);
    expect((await api().listNode()).items).toHaveLength(2);
    config.users = (await configOf()).users;
    await expect(api().listNode()).rejects.toMatchObject({ code: 401 });
  });

  it('keeps a cluster and its address across a restart, and takes a new version', async () => {
    const api = (await configOf()).makeApiClient(VersionApi);
    write('cp', server({ 'k8s::version': '1.31.6' }));
    await puppet.stop();
    puppet = await startPuppet({ folder, addresses: 2 });
    expect((await api.getCode()).gitVersion).toBe('v1.30.5');
    await puppet.run();
    expect((await api.getCode()).gitVersion).toBe('v1.31.6');
    expect(puppet.cluster(url).nodes()).toMatchObject([
      { version: 'v1.31.6' },
      { version: 'v1.30.5' },
    ]);
  });

  it('stops a host on "ensure: absent", and not when its data goes', async () => {
    const api = (await configOf()).makeApiClient(CoreV1Api);
    puppet.repository.commit({ 'data/nodes/cp.yaml': null });
    write('worker', node({ 'k8s::ensure': 'absent' }));
    await puppet.run('cp', 'worker');
    expect(puppet.cluster(url).nodes()).toMatchObject([
      { ready: true },
      { ready: false },
    ]);
    write('cp', server({ 'k8s::ensure': 'absent' }));
    await puppet.run();
    await expect(api.listNode()).rejects.toThrow('fetch failed');
  });
});

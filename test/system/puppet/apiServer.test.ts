/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin exports neither its providers nor its test utilities. */
import {
  AuthenticationV1Api,
  CertificatesV1Api,
  CoreV1Api,
  KubeConfig,
  PolicyV1Api,
} from '@kubernetes/client-node';
import { X509Certificate } from 'node:crypto';
import { startWorld } from '../../../plugins/cluster-backend/src/__testUtils__/startWorld';
import { puppetProvider } from '../../../plugins/cluster-backend/src/providers/puppet';
import { clusterApiOf } from '../../../plugins/cluster-backend/src/providers/puppet/secrets';
import { issueClientCertificate } from '../../../plugins/cluster-backend/src/providers/puppet/secrets/certificates';
import {
  planOf,
  runSteps,
} from '../../../plugins/cluster-backend/src/providers/shared/__testUtils__/drive';
import { memoryRecords } from '../../../plugins/cluster-backend/src/providers/shared/__testUtils__/memoryRecords';
import {
  deleteNodes,
  drainNodes,
} from '../../../plugins/cluster-backend/src/providers/shared/workload';
import { servingRequestOf } from '../../../plugins/cluster-backend/src/providers/shared/workload/__testUtils__/servingRequestOf';
import { eventually } from '../harness/eventually';
import {
  addressOf,
  hostNames,
  nodeOf,
  type PuppetCluster,
  startPuppetCluster,
} from '../harness/puppetCluster';

const [cp1, w1, w2] = hostNames;
const allowedServers = ['127.0.0.1'];
const developer = 'user:default/developer';
const rbac = 'rbac.authorization.k8s.io';

function load(kubeconfig: string) {
  const config = new KubeConfig();
  config.loadFromString(kubeconfig);
  return config;
}

async function whoIs(config: KubeConfig) {
  const api = config.makeApiClient(AuthenticationV1Api);
  return (await api.createSelfSubjectReview({ body: {} })).status?.userInfo;
}

describe('a kube-apiserver with the generated CA and keys', () => {
  const records = memoryRecords();
  let site: PuppetCluster;
  let real: Awaited<ReturnType<PuppetCluster['runServer']>>;
  let context: ReturnType<typeof records.begin>;

  const connect = (readOnly = false) =>
    puppetProvider.connect(puppetProvider.configSchema.parse(site.config), {
      readOnly,
      allowedServers,
      records,
    });

  /** The status once the API has answered a whole look. */
  async function look(readOnly = false) {
    for await (const event of connect(readOnly).observe(
      AbortSignal.timeout(60_000),
    )) {
      if (event.type === 'seen' && event.observations[0].revision.apiAnswers) {
        return event.observations[0].status;
      }
    }
    throw new Error('The observation ended');
  }

  function signInWith(user: {
    token?: string;
    certData?: string;
    keyData?: string;
  }) {
    const config = new KubeConfig();
    config.loadFromClusterAndUser(real.server.admin.getCurrentCluster()!, {
      name: 'test',
      ...user,
    });
    return config;
  }

  const issue = async (role: 'admin' | 'viewer') =>
    connect().kubeconfig!(
      { name: 'web', externalId: context.clusterId },
      { role, expirationSeconds: 600 },
      developer,
    );

  beforeAll(async () => {
    site = await startPuppetCluster();
    const plan = await planOf(connect(), 'web', site.spec);
    context = records.begin(plan);
    const steps = puppetProvider.declaration.operations.create!;
    await runSteps(
      connect(),
      steps.map(({ id }) => id),
      context,
    );
    real = await site.runServer();
    for (const name of [cp1, w1])
      await real.objects.create(nodeOf(name, real.version));
  });
  afterAll(() => site.stop());

  it("accepts a node's bootstrap token, and no other", async () => {
    const token = site.lookUp(w1, 'k8s::node::node_token');
    expect(await eventually(() => whoIs(signInWith({ token })))).toMatchObject({
      username: 'system:bootstrap:puppet',
    });
    await expect(
      whoIs(signInWith({ token: `puppet.${'a'.repeat(16)}` })),
    ).rejects.toMatchObject({ code: 401 });
  });

  it('shows which hosts wait for a Puppet run, and is healthy once all have joined', async () => {
    expect(await look()).toMatchObject({
      phase: 'creating',
      health: 'unknown',
      message: `2 of 3 nodes ready. Waiting for a Puppet run: ${w2}.`,
    });
    await real.objects.create(nodeOf(w2, real.version));
    expect(await look()).toMatchObject({
      phase: 'ready',
      health: 'healthy',
      version: real.version,
      apiServer: real.server.url,
    });
  });

  it("accepts an administrator's kubeconfig in the user's name, until its binding goes", async () => {
    const { kubeconfig, expiresAt } = await issue('admin');
    const config = load(kubeconfig);
    const listNodes = () => config.makeApiClient(CoreV1Api).listNode();
    const { validTo } = new X509Certificate(
      atob(config.getCurrentUser()!.certData!),
    );

    expect(new Date(validTo).toISOString()).toBe(expiresAt);
    expect(Date.parse(expiresAt)).toBeLessThanOrEqual(Date.now() + 600_000);
    expect(await whoIs(config)).toMatchObject({
      username: developer,
      groups: ['slipway:admins', 'system:authenticated'],
    });
    expect((await eventually(listNodes)).items[0].metadata?.name).toBe(cp1);

    await real.objects.delete({
      apiVersion: `${rbac}/v1`,
      kind: 'ClusterRoleBinding',
      metadata: { name: 'slipway:admins' },
    });
    await eventually(() =>
      expect(listNodes()).rejects.toMatchObject({ code: 403 }),
    );
  });

  it("lets a viewer's kubeconfig read pods, and neither read secrets nor write", async () => {
    // The controller manager would gather these rules.
    const role = (name: string) => ({
      apiVersion: `${rbac}/v1`,
      kind: 'ClusterRole',
      metadata: { name },
    });
    const { rules } = await real.objects.read<any>(
      role('system:aggregate-to-view'),
    );
    await real.objects.replace({
      ...(await real.objects.read(role('view'))),
      rules,
    });
    await issue('viewer');
    const core = load((await issue('viewer')).kubeconfig).makeApiClient(
      CoreV1Api,
    );

    await eventually(() => core.listPodForAllNamespaces());
    await expect(core.listSecretForAllNamespaces()).rejects.toMatchObject({
      code: 403,
    });
    await expect(core.deleteNode({ name: w1 })).rejects.toMatchObject({
      code: 403,
    });
  });

  describe('requests for serving certificates', () => {
    const requests = () => real.server.admin.makeApiClient(CertificatesV1Api);
    const namesOf = (node: string) => [
      { type: 'dns' as const, value: node },
      { type: 'ip' as const, value: addressOf(node) },
    ];

    /** The API server itself fills in who asked. */
    async function file(
      name: string,
      spec: Awaited<ReturnType<typeof servingRequestOf>>,
    ) {
      const { username, groups, ...asked } = spec;
      const ca = {
        cert: site.lookUp(cp1, 'profile::slipway_k8s::ca_cert'),
        key: site.lookUp(cp1, 'profile::slipway_k8s::ca_key'),
      };
      const expiresAt = new Date(Date.now() + 600_000);
      const client = await issueClientCertificate(ca, {
        user: username,
        group: groups[0],
        expiresAt,
      });
      await signInWith({
        certData: btoa(client.cert),
        keyData: btoa(client.key),
      })
        .makeApiClient(CertificatesV1Api)
        .createCertificateSigningRequest({
          body: { metadata: { name }, spec: asked },
        });
    }

    async function approved() {
      const { items } = await requests().listCertificateSigningRequest();
      return items
        .filter(({ status }) =>
          status?.conditions?.some(({ type }) => type === 'Approved'),
        )
        .map(({ metadata }) => metadata?.name);
    }

    beforeAll(async () => {
      await real.objects.create({
        apiVersion: `${rbac}/v1`,
        kind: 'ClusterRoleBinding',
        metadata: { name: 'system-bootstrap-node-bootstrapper' },
        roleRef: {
          apiGroup: rbac,
          kind: 'ClusterRole',
          name: 'system:node-bootstrapper',
        },
        subjects: [{ apiGroup: rbac, kind: 'Group', name: 'system:nodes' }],
      });
    });
    afterEach(() => requests().deleteCollectionCertificateSigningRequest());

    it("approves a known host's, and its renewal, but not for a read-only target", async () => {
      await eventually(async () =>
        file('first', await servingRequestOf(w1, namesOf(w1))),
      );
      await look(true);
      expect(await approved()).toEqual([]);
      await look();
      expect(await approved()).toEqual(['first']);

      await file('renewal', await servingRequestOf(w1, namesOf(w1)));
      expect(await look()).toMatchObject({ problems: [] });
      expect(await approved()).toEqual(['first', 'renewal']);
    });

    it('leaves a foreign name, an extra name and a wrong requester pending', async () => {
      const stranger = 'x.example.com';
      await real.objects.create(nodeOf(stranger, real.version));
      await eventually(async () =>
        file('foreign', await servingRequestOf(stranger, namesOf(stranger))),
      );
      await file(
        'extra',
        await servingRequestOf(w1, [
          ...namesOf(w1),
          { type: 'dns', value: 'kubernetes' },
        ]),
      );
      await file('requester', {
        ...(await servingRequestOf(w1, namesOf(w1))),
        username: `system:node:${cp1}`,
      });

      const { problems } = await look();
      await real.objects.delete(nodeOf(stranger, real.version));
      expect(await approved()).toEqual([]);
      expect(problems.map(({ cause }) => cause)).toEqual([
        `Not among the cluster's hosts: ${stranger}.`,
        `Not approved: ${cp1} (its subject is not the host's), ${w1} (it asks for kubernetes, which is not the host's).`,
      ]);
    });
  });

  describe('a drain', () => {
    const namespace = 'default';
    const core = () => real.server.admin.makeApiClient(CoreV1Api);
    const api = async () =>
      (await clusterApiOf(context.cluster, { allowedServers }))!;
    const drain = async (name: string, timeLimitMs: number) =>
      drainNodes(await api(), [name, 'gone.example.com'], context, {
        timeLimitMs,
        pauseMs: 10,
      });

    async function podsOn(node: string) {
      const { items } = await core().listPodForAllNamespaces({
        fieldSelector: `spec.nodeName=${node}`,
      });
      return items.map(({ metadata }) => metadata?.name);
    }

    /** Without a grace period, since no kubelet is there to stop it. */
    function addPod(
      name: string,
      nodeName: string,
      metadata = {},
      graceSeconds = 0,
    ) {
      const containers = [{ name: 'main', image: 'none' }];
      return core().createNamespacedPod({
        namespace,
        body: {
          metadata: { name, ...metadata },
          spec: {
            nodeName,
            containers,
            terminationGracePeriodSeconds: graceSeconds,
            automountServiceAccountToken: false,
          },
        },
      });
    }

    beforeAll(() =>
      core().createNamespacedServiceAccount({
        namespace,
        body: { metadata: { name: 'default' } },
      }),
    );

    it("cordons, and evicts every page of pods but a DaemonSet's and mirror pods", async () => {
      await real.objects.create(nodeOf('a.example.com', real.version));
      const owner = {
        apiVersion: 'apps/v1',
        kind: 'DaemonSet',
        name: 'proxy',
        uid: 'proxy',
        controller: true,
      };
      // The first page holds nothing to evict.
      await Promise.all(
        Array.from({ length: 100 }, (_, index) =>
          addPod(`daemon-${index}`, 'a.example.com', {
            ownerReferences: [owner],
          }),
        ),
      );
      await addPod('mirror', 'a.example.com', {
        annotations: { 'kubernetes.io/config.mirror': 'hash' },
      });
      await addPod('web', 'a.example.com');
      await addPod('elsewhere', w1);

      await drain('a.example.com', 60_000);

      const left = await podsOn('a.example.com');
      expect(left).toHaveLength(101);
      expect(left).not.toContain('web');
      expect(await podsOn(w1)).toEqual(['elsewhere']);
      expect(await core().readNode({ name: 'a.example.com' })).toMatchObject({
        spec: { unschedulable: true },
      });
      expect(context.lines).toContain(
        'Evicting default/web from a.example.com. No controller replaces it.',
      );

      await deleteNodes(
        await api(),
        ['a.example.com', 'a.example.com'],
        context,
      );
      await expect(
        core().readNode({ name: 'a.example.com' }),
      ).rejects.toMatchObject({ code: 404 });
    });

    it('respects a disruption budget, and waits for a pod to stop unless its node is down', async () => {
      const name = 'b.example.com';
      const labels = { app: 'db' };
      await real.objects.create(nodeOf(name, real.version));
      const pod = await addPod('db', name, { labels }, 30);
      await core().replaceNamespacedPodStatus({
        namespace,
        name: 'db',
        body: {
          ...pod,
          status: {
            ...pod.status,
            phase: 'Running',
            conditions: [{ type: 'Ready', status: 'True' }],
          },
        },
      });
      const policy = real.server.admin.makeApiClient(PolicyV1Api);
      let budget = await policy.createNamespacedPodDisruptionBudget({
        namespace,
        body: {
          metadata: { name: 'db' },
          spec: { minAvailable: 1, selector: { matchLabels: labels } },
        },
      });
      async function allow(disruptionsAllowed: number) {
        const status = {
          observedGeneration: 1,
          currentHealthy: 1,
          desiredHealthy: 1,
          expectedPods: 1,
          disruptionsAllowed,
        };
        budget = await policy.replaceNamespacedPodDisruptionBudgetStatus({
          namespace,
          name: 'db',
          body: { ...budget, status },
        });
      }

      await allow(0);
      await expect(drain(name, 100)).rejects.toThrow(
        'within 100 milliseconds. Still there: default/db (its disruption budget allows no eviction).',
      );
      await allow(1);
      await expect(drain(name, 100)).rejects.toThrow(
        'default/db (it is still stopping)',
      );

      const node = await core().readNode({ name });
      await core().replaceNodeStatus({
        name,
        body: {
          ...node,
          status: { conditions: [{ type: 'Ready', status: 'Unknown' }] },
        },
      });
      await expect(drain(name, 100)).resolves.toBeUndefined();
    });
  });
});

it("shows the nodes in the backend's inventory, and hands out a kubeconfig that works", async () => {
  const site = await startPuppetCluster();
  try {
    const target = {
      provider: 'puppet',
      ...site.config,
      allow: { servers: allowedServers },
    };
    const world = await startWorld('SQLITE_3', {
      cluster: { targets: { hosts: target } },
    });
    const ref = { target: 'hosts', name: 'web' };
    const id = await world.approved({
      operation: 'create',
      ...ref,
      spec: site.spec,
    });
    await world.runSteps(id);
    const { objects, version } = await site.runServer();
    for (const name of hostNames) await objects.create(nodeOf(name, version));
    await world.reaches(id, 'succeeded');

    const client = world.as('developer');
    expect((await client.getCluster(ref)).status).toMatchObject({
      health: 'healthy',
      version,
      hosts: hostNames.map(name => ({ name, state: 'ready' })),
    });
    const { kubeconfig } = await client.getKubeconfig(ref, { role: 'admin' });
    expect(await whoIs(load(kubeconfig))).toMatchObject({
      username: developer,
    });
  } finally {
    await site.stop();
  }
});

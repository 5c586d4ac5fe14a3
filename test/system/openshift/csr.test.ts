/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin exports neither its providers nor its test utilities. */
import {
  AuthenticationV1Api,
  CertificatesV1Api,
  CoreV1Api,
  KubeConfig,
  KubernetesObjectApi,
  type V1CertificateSigningRequestSpec,
} from '@kubernetes/client-node';
import { generateKeyPairSync } from 'node:crypto';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import {
  clientRequestOf,
  operatorNamespace,
} from '../../../plugins/cluster-backend/src/providers/openshift/cluster/__testUtils__/requests';
import { issueKubeconfig } from '../../../plugins/cluster-backend/src/providers/openshift/cluster/access';
import { approveNodeRequests } from '../../../plugins/cluster-backend/src/providers/openshift/cluster/nodeRequests';
import { apiOf } from '../../../plugins/cluster-backend/src/providers/openshift/installer';
import { listNodes } from '../../../plugins/cluster-backend/src/providers/shared/workload';
import { servingRequestOf } from '../../../plugins/cluster-backend/src/providers/shared/workload/__testUtils__/servingRequestOf';
import { newRequest } from '../../sandbox/src/openshift/certificates';
import {
  newAuthority,
  servingCertificate,
} from '../../sandbox/src/puppet/certificates';
import { type ApiServer, startApiServer } from '../harness/apiServer';
import { Cleanups } from '../harness/Cleanups';
import { eventually } from '../harness/eventually';
import { makeTemporaryFolder } from '../harness/folders';
import { freePort, Program } from '../harness/Program';

const rbac = 'rbac.authorization.k8s.io';

const machines = [0, 1].map(index => ({
  project: 'clusters',
  zone: 'us-central1-a',
  name: `lab-x7k2p-worker-${index}`,
  createdAt: new Date().toISOString(),
  addresses: [`10.0.32.${index + 2}`],
}));
const [first, second] = machines.map(
  ({ name }) => `${name}.c.clusters.internal`,
);

function load(kubeconfig: string) {
  const config = new KubeConfig();
  config.loadFromString(kubeconfig);
  return config;
}

describe('a kube-apiserver whose controller manager signs what is approved', () => {
  const cleanups = new Cleanups();
  const folder = makeTemporaryFolder('csr');
  let server: ApiServer;
  let caCert: string;
  let admin: string;
  let bootstrapper: string;
  let developer: string;
  /** The first worker's kubeconfig, with the certificate that it was issued. */
  let kubelet: string;

  const kubeconfigOf = (user: object) =>
    stringify({
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'lab',
      contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'lab' } }],
      clusters: [
        {
          name: 'lab',
          cluster: {
            server: server.url,
            'certificate-authority-data': btoa(caCert),
          },
        },
      ],
      users: [{ name: 'lab', user }],
    });

  async function accountOf(name: string) {
    const core = server.admin.makeApiClient(CoreV1Api);
    const namespace = operatorNamespace;
    const body = { metadata: { name } };
    await core.createNamespacedServiceAccount({ namespace, body });
    const { status } = await core.createNamespacedServiceAccountToken({
      namespace,
      name,
      body: { spec: { audiences: [] } },
    });
    return kubeconfigOf({ token: status?.token });
  }

  /** The server overwrites whatever the spec says of who asks. */
  async function file(as: string, spec: V1CertificateSigningRequestSpec) {
    const { metadata } = await load(as)
      .makeApiClient(CertificatesV1Api)
      .createCertificateSigningRequest({
        body: { metadata: { generateName: 'csr-' }, spec },
      });
    return metadata!.name!;
  }

  async function statusOf(name: string) {
    const api = server.admin.makeApiClient(CertificatesV1Api);
    return (await api.readCertificateSigningRequest({ name })).status;
  }

  const certificateOf = (name: string) =>
    eventually(async () => {
      const { certificate } = (await statusOf(name)) ?? {};
      expect(certificate).toBeDefined();
      return certificate;
    });

  async function approve() {
    const api = apiOf({ kubeconfig: admin });
    return approveNodeRequests(api, { machines, nodes: await listNodes(api) });
  }

  beforeAll(async () => {
    const ca = await newAuthority('CN=kubelet-signer');
    caCert = ca.cert;
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    server = cleanups.add(
      await startApiServer({
        port: await freePort(),
        caCert,
        serving: await servingCertificate(ca),
        serviceAccountKey: String(
          privateKey.export({ type: 'pkcs1', format: 'pem' }),
        ),
      }),
    );
    admin = kubeconfigOf({ token: server.admin.getCurrentUser()?.token });
    const files = { 'ca.crt': ca.cert, 'ca.key': ca.key, kubeconfig: admin };
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(folder, name), content);
    }
    cleanups.add(
      new Program(
        'kube-controller-manager',
        [
          '--kubeconfig=kubeconfig',
          '--controllers=csrsigning',
          '--cluster-signing-cert-file=ca.crt',
          '--cluster-signing-key-file=ca.key',
          '--leader-elect=false',
          '--secure-port=0',
        ],
        { cwd: folder },
      ),
    );

    const objects = KubernetesObjectApi.makeApiClient(server.admin);
    await objects.create({
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: operatorNamespace },
    });
    for (const [group, role] of [
      ['system:serviceaccounts', 'system:node-bootstrapper'],
      ['system:nodes', 'system:node'],
      // OpenShift comes with this one.
      ['system:cluster-admins', 'cluster-admin'],
    ]) {
      await objects.create({
        apiVersion: `${rbac}/v1`,
        kind: 'ClusterRoleBinding',
        metadata: { generateName: 'test-' },
        roleRef: { apiGroup: rbac, kind: 'ClusterRole', name: role },
        subjects: [{ apiGroup: rbac, kind: 'Group', name: group }],
      });
    }
    bootstrapper = await accountOf('node-bootstrapper');
    developer = await accountOf('developer');
  });

  afterAll(async () => {
    await cleanups.run();
    rmSync(folder, { recursive: true });
  });

  const ownNames = [
    { type: 'dns' as const, value: first },
    { type: 'ip' as const, value: machines[0].addresses[0] },
  ];

  it('admits an expected node: client, serving, then a renewal', async () => {
    const { request, key } = await newRequest(
      `system:node:${first}`,
      'system:nodes',
    );
    const spec = { ...(await clientRequestOf(first)), request: btoa(request) };
    const client = await eventually(() => file(bootstrapper, spec));
    expect((await approve()).leftPending).toEqual([]);

    kubelet = kubeconfigOf({
      'client-certificate-data': await certificateOf(client),
      'client-key-data': btoa(key),
    });
    await load(kubelet)
      .makeApiClient(CoreV1Api)
      .createNode({ body: { metadata: { name: first } } });
    for (const _ of ['first', 'renewed']) {
      const serving = await file(
        kubelet,
        await servingRequestOf(first, ownNames),
      );
      await approve();
      await certificateOf(serving);
    }
    expect([...(await approve()).serving]).toEqual([machines[0].name]);
  });

  const extra = { type: 'dns' as const, value: 'api.lab.example.com' };

  // prettier-ignore
  it.each<[string, () => Promise<string>, string]>([
    ['a foreign name', async () => file(bootstrapper, await clientRequestOf('lab2-x7k2p-worker-1.c.clusters.internal')), 'it names no machine that Slipway made'],
    ['a client certificate with a SAN', async () => file(bootstrapper, await clientRequestOf(second, [extra])), 'it asks for alternative names'],
    ['a serving certificate with an extra SAN', async () => file(kubelet, await servingRequestOf(first, [...ownNames, extra])), "it asks for api.lab.example.com, which is not the host's"],
    ['a client request from the wrong requester', async () => file(developer, await clientRequestOf(second)), 'it does not come from the node bootstrapper'],
    ['a serving request from the wrong requester', async () => file(bootstrapper, await servingRequestOf(first, ownNames)), 'it names no machine that Slipway made'],
    ["one node's request in another's name", async () => file(kubelet, await servingRequestOf(second, ownNames)), "its subject is not the host's"],
    ['a second first certificate', async () => file(bootstrapper, await clientRequestOf(first)), 'the machine is a Node already'],
  ])('leaves %s pending', async (_, ask, reason) => {
    const request = await ask();
    expect((await approve()).leftPending).toContainEqual(
      expect.objectContaining({ request, reason }),
    );
    expect((await statusOf(request))?.conditions).toBeUndefined();
  });

  it('admits the second node from among those', async () => {
    const client = await file(bootstrapper, await clientRequestOf(second));
    await approve();
    expect(atob((await certificateOf(client))!)).toContain('BEGIN CERTIFICATE');
  });

  it("gives an owner ten minutes' access under their own name", async () => {
    const installation = JSON.stringify({
      infraId: 'lab-x7k2p',
      image: { project: 'rhcos-cloud', name: 'rhcos' },
      isBootstrapped: true,
      certificatesEndAt: new Date().toISOString(),
      ignition: { master: '{}', worker: '{}' },
      kubeconfig: admin,
    });
    const secrets = { get: async () => installation };
    const cluster = { id: 'id', name: 'lab', spec: {}, made: [], secrets };

    const access = await issueKubeconfig(
      { find: async () => cluster },
      { name: 'lab', externalId: 'id' },
      { role: 'admin', expirationSeconds: 600 },
      'user:default/developer',
    );

    const { status } = await load(access.kubeconfig)
      .makeApiClient(AuthenticationV1Api)
      .createSelfSubjectReview({ body: {} });
    expect(status?.userInfo).toMatchObject({
      username: 'slipway:user:default/developer',
      groups: ['system:cluster-admins', 'system:authenticated'],
    });
    expect(await listNodes(apiOf(access))).toHaveLength(1);
    expect(Date.parse(access.expiresAt)).toBeLessThanOrEqual(Date.now() + 6e5);
  });
});

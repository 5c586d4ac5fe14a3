import fc from 'fast-check';
import { createPrivateKey, X509Certificate } from 'node:crypto';
import { attachedKubeconfigSecret, type ClusterSecrets } from '../../records';
import { memoryRecords } from '../../shared/__testUtils__/memoryRecords';
import { kubeconfigOf } from '../../shared/workload/__testUtils__/kubeconfigOf';
import {
  clusterApiOf,
  ensureSecrets,
  type GeneratedSecrets,
  issueKubeconfig,
  readSecrets,
  rotateToken,
} from '.';
import { issueClientCertificate } from './certificates';

jest.setTimeout(60_000);

const records = memoryRecords();
const spec = {
  hosts: [],
  hiera: { 'k8s::control_plane_url': 'https://api.example:6443/' },
};
const begin = (name: string) =>
  records.begin({ intent: { operation: 'create', name, spec } } as never);
const own = begin('own');
const adopted = begin('adopted');
let generated: GeneratedSecrets;

beforeAll(async () => {
  generated = await ensureSecrets(own.secrets);
});

it('makes four self-signed RSA CAs, each with a key of its own', () => {
  const { ca, aggregatorCa, etcdPeerCa, etcdClientCa } = generated;
  const pairs = [ca, aggregatorCa, etcdPeerCa, etcdClientCa];
  const keys = [...pairs.map(({ key }) => key), generated.serviceAccountKey];

  expect(new Set(keys).size).toBe(5);
  for (const key of keys) {
    expect(createPrivateKey(key).asymmetricKeyDetails?.modulusLength).toBe(
      2048,
    );
  }
  for (const { cert, key } of pairs) {
    const certificate = new X509Certificate(cert);
    expect(certificate.ca).toBe(true);
    expect(certificate.verify(certificate.publicKey)).toBe(true);
    expect(certificate.checkPrivateKey(createPrivateKey(key))).toBe(true);
    expect(Date.parse(certificate.validFrom)).toBeLessThan(
      Date.now() - 3_600_000,
    );
  }
  expect(generated.tokenSecret).toMatch(/^[a-z0-9]{16}$/);
});

it('gives the same on every try', async () => {
  expect(await ensureSecrets(own.secrets)).toEqual(generated);
  expect(await readSecrets(own.secrets)).toEqual(generated);
});

it('makes one new token for one request, however its tries fall', async () => {
  const rotate = async (
    requestId: string,
    store: ClusterSecrets = own.secrets,
  ) => (await rotateToken(store, requestId)).tokenSecret;
  const [first, racing] = await Promise.all([rotate('a'), rotate('a')]);
  expect([racing, await rotate('a')]).toEqual([first, first]);

  const second = await rotate('b');
  expect(new Set([generated.tokenSecret, first, second]).size).toBe(3);
  expect(await rotate('a')).toBe(second);
  expect(await readSecrets(own.secrets)).toEqual({
    ...generated,
    tokenSecret: second,
  });
  await expect(rotate('c', adopted.secrets)).rejects.toThrow('leaves it alone');
});

it("keeps any user's name as one common name", async () => {
  await fc.assert(
    fc.asyncProperty(fc.string({ minLength: 1 }), async user => {
      const { cert } = await issueClientCertificate(generated.ca, {
        user,
        group: 'g',
        expiresAt: new Date(),
      });
      const { subject } = new X509Certificate(cert).toLegacyObject();
      expect({ ...subject }).toEqual({ O: 'g', CN: user });
    }),
    {
      seed: 1,
      numRuns: 10,
      examples: [['a, O=system:masters'], ['#00'], ['"a"\\41']],
    },
  );
});

it('reaches a cluster only at a server that the target allows', async () => {
  const allowed = { allowedServers: ['api.example'] };
  expect(await clusterApiOf(adopted.cluster, allowed)).toBeUndefined();
  await adopted.secrets.set(
    attachedKubeconfigSecret,
    kubeconfigOf({ cluster: { server: 'https://api.example:8443' } }),
  );

  expect(await clusterApiOf(own.cluster, allowed)).toMatchObject({
    server: 'https://api.example:6443',
  });
  expect(await clusterApiOf(adopted.cluster, allowed)).toMatchObject({
    server: 'https://api.example:8443',
  });
  for (const { cluster } of [own, adopted]) {
    await expect(clusterApiOf(cluster, { allowedServers: [] })).rejects.toThrow(
      'does not allow',
    );
  }
});

it.each([
  {
    says: 'does not hold the certificate authority',
    name: 'adopted',
    externalId: adopted.clusterId,
  },
  { says: 'no longer there', name: 'own', externalId: 'an earlier one' },
  { says: 'does not allow the server', name: 'own', externalId: own.clusterId },
  { says: 'read-only', name: 'own', externalId: own.clusterId, readOnly: true },
])(
  'gives no kubeconfig: $says',
  async ({ says, readOnly = false, ...cluster }) => {
    await expect(
      issueKubeconfig(
        { records, readOnly, allowedServers: [] },
        cluster,
        { role: 'admin', expirationSeconds: 600 },
        'user:default/developer',
      ),
    ).rejects.toMatchObject({
      name: 'ConflictError',
      message: expect.stringContaining(says),
    });
  },
);

it('makes no token for an adopted cluster', async () => {
  await expect(rotateToken(adopted.secrets, 'd')).rejects.toThrow(
    'did not make',
  );
  expect(await readSecrets(adopted.secrets)).toBeUndefined();
});

import { KubeConfig, KubernetesObjectApi } from '@kubernetes/client-node';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeTemporaryFolder } from './folders';
import { freePort, Program } from './Program';

export interface ApiServer {
  url: string;
  /** Its serving certificate, which is also what clients trust. */
  tls: { cert: string; key: string };
  /** With every right. */
  admin: KubeConfig;
  /** The name of each Shoot that it has made, from its own audit log. */
  shootsMade(): string[];
  stop(): Promise<void>;
}

const auditPolicy = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  omitStages: ['RequestReceived'],
  rules: [
    {
      level: 'Metadata',
      verbs: ['create'],
      resources: [{ group: 'core.gardener.cloud', resources: ['shoots'] }],
    },
  ],
};

/** What a cluster's own API server is given, in PEM. It then takes bootstrap tokens too. */
interface Identity {
  port: number;
  caCert: string;
  serving: { cert: string; key: string };
  serviceAccountKey: string;
}

/** A real kube-apiserver on a real etcd, with RBAC, on loopback. */
export async function startApiServer(identity?: Identity): Promise<ApiServer> {
  const cwd = makeTemporaryFolder('apiserver');
  const read = (file: string): string => readFileSync(join(cwd, file), 'utf8');
  const token = randomUUID();
  writeFileSync(join(cwd, 'tokens.csv'), `${token},admin,1,system:masters\n`);
  writeFileSync(
    join(cwd, 'accounts.key'),
    identity?.serviceAccountKey ??
      generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({
        type: 'pkcs1',
        format: 'pem',
      }),
  );
  if (identity) {
    const { caCert, serving } = identity;
    writeFileSync(join(cwd, 'ca.crt'), caCert);
    writeFileSync(join(cwd, 'apiserver.crt'), serving.cert + caCert);
    writeFileSync(join(cwd, 'apiserver.key'), serving.key);
  }

  writeFileSync(join(cwd, 'audit.json'), JSON.stringify(auditPolicy));

  const clients = `http://127.0.0.1:${await freePort()}`;
  const peers = `http://127.0.0.1:${await freePort()}`;
  const etcd = new Program(
    'etcd',
    [
      '--data-dir=etcd',
      `--listen-client-urls=${clients}`,
      `--advertise-client-urls=${clients}`,
      `--listen-peer-urls=${peers}`,
      `--initial-advertise-peer-urls=${peers}`,
      `--initial-cluster=default=${peers}`,
    ],
    { cwd },
  );
  await etcd.until(() => fetch(`${clients}/health`));

  const port = identity?.port ?? (await freePort());
  const url = `https://127.0.0.1:${port}`;
  const server = new Program(
    'kube-apiserver',
    [
      `--etcd-servers=${clients}`,
      '--bind-address=127.0.0.1',
      '--advertise-address=127.0.0.1',
      `--secure-port=${port}`,
      '--cert-dir=.',
      '--endpoint-reconciler-type=none',
      '--token-auth-file=tokens.csv',
      '--authorization-mode=RBAC',
      '--service-account-key-file=accounts.key',
      '--service-account-signing-key-file=accounts.key',
      `--service-account-issuer=${url}`,
      '--service-cluster-ip-range=10.0.0.0/24',
      '--audit-policy-file=audit.json',
      '--audit-log-path=audit.log',
      // etcd 3.4 cannot report the progress that streamed lists depend on.
      '--feature-gates=WatchList=false',
      ...(identity
        ? ['--client-ca-file=ca.crt', '--enable-bootstrap-token-auth']
        : []),
    ],
    { cwd },
  );
  const stop = async (): Promise<void> => {
    await Promise.all([server.stop(), etcd.stop()]);
    rmSync(cwd, { recursive: true, force: true });
  };

  const admin = new KubeConfig();
  admin.loadFromClusterAndUser(
    {
      name: 'garden',
      server: url,
      caFile: join(cwd, 'apiserver.crt'),
      skipTLSVerify: false,
    },
    { name: 'admin', token },
  );
  try {
    // The server makes its default roles and their bindings as it starts up.
    await server.until(() =>
      KubernetesObjectApi.makeApiClient(admin).read({
        apiVersion: 'rbac.authorization.k8s.io/v1',
        kind: 'ClusterRoleBinding',
        metadata: { name: 'system:basic-user' },
      }),
    );
  } catch (error) {
    await stop();
    throw error;
  }
  const tls = { cert: read('apiserver.crt'), key: read('apiserver.key') };
  const shootsMade = (): string[] =>
    read('audit.log')
      .split('\n')
      .filter(Boolean)
      .map(line => JSON.parse(line))
      .filter(
        ({ requestURI, responseStatus }) =>
          responseStatus.code === 201 && !requestURI.includes('dryRun'),
      )
      .map(({ objectRef }) => objectRef.name);
  return { url, tls, admin, shootsMade, stop };
}

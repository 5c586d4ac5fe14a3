/* eslint-disable @backstage/no-relative-monorepo-imports -- The sandbox does not export the parts of its agents. */
import {
  type KubernetesObject,
  KubernetesObjectApi,
} from '@kubernetes/client-node';
import type { JsonObject } from '@backstage/types';
import { startPuppet } from '@slipway/sandbox';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { servingCertificate } from '../../sandbox/src/puppet/certificates';
import { Environment } from '../../sandbox/src/puppet/Environment';
import { Eyaml } from '../../sandbox/src/puppet/Eyaml';
import { type ApiServer, startApiServer } from './apiServer';
import { makeTemporaryFolder } from './folders';
import { freePort } from './Program';

export const hostNames = ['cp1', 'w1', 'w2'].map(host => `${host}.example.com`);

export interface PuppetCluster {
  /** A target's keys, and a spec for it. */
  config: JsonObject;
  spec: JsonObject;
  /** A value as that host's agent would get it from the control repository. */
  lookUp(host: string, key: string): string;
  /** Once the cluster's data is committed: starts the API server with the delivered CA and key, and stores the token. */
  runServer(): Promise<{
    server: ApiServer;
    objects: KubernetesObjectApi;
    version: string;
  }>;
  stop(): Promise<void>;
}

/** A control repository, and a real kube-apiserver in place of the first server. */
export async function startPuppetCluster(): Promise<PuppetCluster> {
  const folder = makeTemporaryFolder('puppet');
  const puppet = await startPuppet({ folder, addresses: 0 });
  const { repository } = puppet;
  const eyaml = await Eyaml.open(folder);
  const port = await freePort();
  const printed = execFileSync('kube-apiserver', ['--version']).toString();
  const version = printed.trim().replace('Kubernetes v', '');
  let server: ApiServer | undefined;

  function lookUp(host: string, key: string): string {
    const commit = repository.text(['rev-parse', repository.branch]);
    const environment = new Environment(repository, commit, eyaml);
    return String(environment.lookupAll(host, key)[0]);
  }

  return {
    config: {
      git: puppet.git.configOf('control'),
      moduleVersion: 2,
      defaults: {
        'k8s::native_url_template':
          'https://dl.k8s.io/release/v%{version}/bin/%{kernel}/%{arch}/%{binary}',
        'k8s::container_manager': 'containerd',
        'k8s::manage_repo': false,
      },
      eyamlPublicKeyFile: puppet.publicKeyFile,
      allowedHosts: ['*.example.com'],
      versions: [version],
    },
    spec: {
      hosts: hostNames.map((name, index) => ({
        name,
        role: index ? 'node' : 'server',
      })),
      hiera: {
        'k8s::version': version,
        'k8s::control_plane_url': `https://127.0.0.1:${port}`,
      },
    },
    lookUp,
    async runServer() {
      const delivered = (name: string): string =>
        lookUp(hostNames[0], `profile::slipway_k8s::${name}`);
      const ca = { cert: delivered('ca_cert'), key: delivered('ca_key') };
      server = await startApiServer({
        port,
        caCert: ca.cert,
        serving: await servingCertificate(ca),
        serviceAccountKey: delivered('service_account_key'),
      });
      const objects = KubernetesObjectApi.makeApiClient(server.admin);
      await objects.create({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { namespace: 'kube-system', name: 'bootstrap-token-puppet' },
        type: 'bootstrap.kubernetes.io/token',
        stringData: {
          'token-id': 'puppet',
          'token-secret': lookUp(
            hostNames[0],
            'k8s::server::resources::bootstrap::secret',
          ),
          'usage-bootstrap-authentication': 'true',
        },
      });
      return { server, objects, version };
    },
    async stop() {
      await Promise.all([server?.stop(), puppet.stop()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** As a kubelet registers it. */
export function nodeOf(
  name: string,
  version: string,
): KubernetesObject & { status: object } {
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name },
    status: {
      conditions: [{ type: 'Ready', status: 'True' }],
      nodeInfo: { kubeletVersion: `v${version}` },
      addresses: [
        { type: 'Hostname', address: name },
        { type: 'InternalIP', address: addressOf(name) },
      ],
    },
  };
}

export function addressOf(name: string): string {
  return `192.0.2.${hostNames.indexOf(name) + 10}`;
}

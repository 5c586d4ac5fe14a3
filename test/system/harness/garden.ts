import {
  CoreV1Api,
  CustomObjectsApi,
  KubeConfig,
  KubernetesObjectApi,
} from '@kubernetes/client-node';
import { gardenObjects, startShootController } from '@slipway/sandbox';
import { readFileSync } from 'node:fs';
import { parseAllDocuments, stringify } from 'yaml';
import { type ApiServer, startApiServer } from './apiServer';
import { eventually } from './eventually';
import { sharedFolder } from './folders';
import {
  type Account,
  accountObjects,
  bindingCrds,
  deletionGuard,
} from './gardenAccess';
import { Shoots } from './Shoots';

const generations = {
  'v1.107': { schema: 'v1.107.3', project: 'ma-24', namespace: 'garden-ma-24' },
  'v1.149': {
    schema: 'v1.149.3',
    project: 'demo',
    namespace: 'garden-demo-4c6e3',
  },
};

export interface RealGarden extends Pick<
  ApiServer,
  'url' | 'tls' | 'shootsMade' | 'stop'
> {
  /** As Gardener's dashboard gives it out. `server` replaces the address. */
  kubeconfig(account: Account, server?: string): Promise<string>;
  /** Voids the account's tokens so far, and waits until the server has forgotten these. */
  revokeTokens(account: Account, inUse: string[]): Promise<void>;
  /** Keeps every Shoot as it is. Resolves to what lets them go on. */
  pauseController(): Promise<() => void>;
  /** Puts a Shoot's CA where the gardenlet would. */
  publishAuthority(shoot: string, pem: string): Promise<void>;
  shoots: Shoots;
}

export async function installCrds(
  admin: KubeConfig,
  crds: object[],
): Promise<void> {
  // The typed client would drop the schemas' `x-kubernetes-*` keys.
  const untyped = admin.makeApiClient(CustomObjectsApi);
  for (const body of crds) {
    const { spec } = await untyped.createClusterCustomObject({
      group: 'apiextensions.k8s.io',
      version: 'v1',
      plural: 'customresourcedefinitions',
      body,
    });
    const [{ name: version }] = spec.versions;
    // A new kind is served only a moment after its CRD was made.
    await eventually(() =>
      KubernetesObjectApi.makeApiClient(admin).list(
        `${spec.group}/${version}`,
        spec.names.kind,
      ),
    );
  }
}

/**
 * A real kube-apiserver with Gardener's schema as CRDs, its deletion guard, one
 * project, and the sandbox's controller reconciling its Shoots.
 */
export async function startRealGarden(
  generation: keyof typeof generations,
  pace: { skipProgress?: boolean } = {},
): Promise<RealGarden> {
  const { schema, project, namespace } = generations[generation];
  const crds = parseAllDocuments(
    readFileSync(
      sharedFolder(`samples/gardener-schema/crds-${schema}.yaml`),
      'utf8',
    ),
  ).map(document => document.toJS());
  const server = await startApiServer();
  const objects = KubernetesObjectApi.makeApiClient(server.admin);

  async function kubeconfig(
    account: Account,
    address = server.url,
  ): Promise<string> {
    const { status } = await server.admin
      .makeApiClient(CoreV1Api)
      .createNamespacedServiceAccountToken({
        name: account,
        namespace,
        body: { spec: { audiences: [], expirationSeconds: 90 * 24 * 3600 } },
      });
    const cluster = {
      server: address,
      'certificate-authority-data': btoa(server.tls.cert),
    };
    const context = { cluster: 'garden', user: account, namespace };
    return stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'garden', cluster }],
      users: [{ name: account, user: { token: status?.token } }],
      contexts: [{ name: 'garden', context }],
      'current-context': 'garden',
    });
  }

  async function revokeTokens(name: Account, inUse: string[]): Promise<void> {
    const core = server.admin.makeApiClient(CoreV1Api);
    await core.deleteNamespacedServiceAccount({ name, namespace });
    await core.createNamespacedServiceAccount({
      namespace,
      body: { metadata: { name } },
    });
    for (const token of inUse) {
      const holder = new KubeConfig();
      holder.loadFromClusterAndUser(server.admin.clusters[0], { name, token });
      await eventually(() =>
        expect(
          new Shoots(holder, namespace).named('any'),
        ).rejects.toMatchObject({
          code: 401,
        }),
      );
    }
  }

  try {
    await installCrds(server.admin, [...crds, ...bindingCrds]);
    for (const object of [
      ...deletionGuard,
      ...gardenObjects(generation),
      ...accountObjects(project, namespace),
    ]) {
      await objects.create(object);
    }
    const controllerOptions = {
      kubeconfig: await kubeconfig('gardenlet'),
      namespace,
      operationMs: 1500,
      ...pace,
    };
    let controller = startShootController(controllerOptions);
    return {
      url: server.url,
      tls: server.tls,
      shootsMade: server.shootsMade,
      kubeconfig,
      revokeTokens,
      async pauseController() {
        await controller.stop();
        return () => {
          controller = startShootController(controllerOptions);
        };
      },
      async publishAuthority(shoot, pem) {
        await server.admin.makeApiClient(CoreV1Api).createNamespacedConfigMap({
          namespace,
          body: {
            metadata: { name: `${shoot}.ca-cluster` },
            data: { 'ca.crt': pem },
          },
        });
      },
      shoots: new Shoots(server.admin, namespace),
      async stop() {
        await controller.stop();
        await server.stop();
      },
    };
  } catch (error) {
    await server.stop();
    throw error;
  }
}

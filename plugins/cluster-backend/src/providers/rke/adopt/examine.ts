import { InputError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import {
  cloudProviderKindOf,
  type ExistingServer,
} from '@slipway/plugin-cluster-common/internal';
import { get } from 'lodash';
import type { Server } from '../../../connectors/openstack';
import { acceptKubeconfig } from '../../shared/workload';
import { readRkeFile } from '../read';
import type { Site } from '../Site';
import { optionsOf } from '../spec';
import { readStateFile, type State } from './stateFile';

export interface Examined {
  state: State;
  /** Holds no credentials. */
  spec: JsonObject;
  /** The administrator's. */
  kubeconfig: string;
}

function addressesOf(server: Server): string[] {
  return Object.values(server.addresses).flatMap(all => all.map(it => it.addr));
}

/** Holds a state file against the project, and calls nothing that the file names. Throws an `InputError`. */
export async function examine(site: Site, content: string): Promise<Examined> {
  const state = readStateFile(content);
  const { nodes, kubernetesVersion, network } = state.rkeConfig;
  const [all, ports] = await Promise.all([
    site.cloud.nova.servers(),
    site.cloud.neutron.ports(),
  ]);
  const servers = nodes.map(node => serverOf(node, all));
  const controlPlane = servers
    .filter((_, index) => nodes[index].role.includes('controlplane'))
    .flatMap(addressesOf);
  const { kubeconfig } = acceptKubeconfig(
    state.certificatesBundle['kube-admin'].config ?? '',
    [...controlPlane, ...site.allowedServers],
  );

  const fixed = ports
    .filter(port => port.device_id === servers[0].id)
    .flatMap(port => port.fixed_ips);
  const own = fixed.find(ip => ip.ip_address === nodes[0].internalAddress);
  const spec = {
    kubernetes_version: kubernetesVersion,
    network: { plugin: `${get(network, 'plugin') ?? 'canal'}` },
    cloud_provider: { openstackCloudProvider: await optionsIn(state) },
    machines: {
      subnet: (own ?? fixed.at(0))?.subnet_id ?? '',
      servers: servers.map(({ id, name }, index): ExistingServer => ({
        name,
        id,
        roles: nodes[index].role,
      })),
    },
  };
  return { state, spec, kubeconfig };
}

function serverOf(
  node: State['rkeConfig']['nodes'][number],
  servers: Server[],
): Server {
  const { hostnameOverride: name, address, internalAddress } = node;
  const server = servers.find(
    each =>
      each.name === name &&
      [address, internalAddress || address].every(one =>
        addressesOf(each).includes(one),
      ),
  );
  if (server) return server;
  throw new InputError(
    `The node ${name} at ${address} is not a server of this project. Each node needs its instance's name and addresses.`,
  );
}

/** The cloud provider's options, less the credentials. An external controller's are in the cluster. */
async function optionsIn({ rkeConfig }: State): Promise<JsonObject> {
  const { kubernetesVersion, cloudProvider } = rkeConfig;
  const isInTree = cloudProviderKindOf(kubernetesVersion) === 'in-tree';
  const expected = isInTree ? 'openstack' : 'external';
  if (get(cloudProvider, 'name') !== expected) {
    throw new InputError(
      `Slipway runs ${kubernetesVersion} with the cloud provider "${expected}". This cluster has another or none, and its next change would switch it.`,
    );
  }
  if (!isInTree) return {};
  const read = await readRkeFile(
    JSON.stringify({ kubernetesVersion, cloudProvider }),
  ).catch(() => {
    // The reader's own message may quote the line with the password.
    throw new InputError("The cloud provider's options cannot be read.");
  });
  return optionsOf(read?.items[0].spec ?? {});
}

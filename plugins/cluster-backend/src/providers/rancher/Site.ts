import type { JsonObject } from '@backstage/types';
import {
  isRefusal,
  KubernetesClient,
  loadKubeconfig,
  type Resource,
} from '../../connectors/kubernetes';
import {
  type Flavor,
  loadSignIn,
  type Network,
  OpenStackClient,
  type SignIn,
  type Subnet,
} from '../../connectors/openstack';
import type { TargetContext } from '../provider';
import type { Config } from './config';
import { type Cluster, metadataOf, readCluster } from './objects';

/** What it takes to read the Clusters of a namespace. */
export interface Surroundings {
  /** The OpenstackConfigs, by name. They may hold credentials. */
  configs: Map<string, JsonObject>;
  flavors: Flavor[];
  networks: Network[];
  subnets: Subnet[];
}

/** One namespace of a Rancher, and the OpenStack project that it builds in. */
export class Site {
  readonly config: Config;
  readonly target: TargetContext;
  readonly server: string;
  readonly client: KubernetesClient;
  readonly cloud: OpenStackClient;
  readonly resources: Record<
    'Cluster' | 'OpenstackConfig' | 'Secret' | 'NodeDriver',
    Resource
  >;

  constructor(config: Config, target: TargetContext) {
    const { namespace } = config;
    const { readOnly } = target;
    const kubeconfig = loadKubeconfig(config.kubeconfig, config.context);
    this.config = config;
    this.target = target;
    this.server = kubeconfig.server;
    this.client = new KubernetesClient(kubeconfig, { readOnly });
    // Rancher makes the servers, so Slipway only ever reads the cloud.
    this.cloud = new OpenStackClient(
      { ...config.openstack, sshFrom: [], apiFrom: [] },
      { readOnly: true },
    );
    this.resources = {
      Cluster: {
        group: 'provisioning.cattle.io',
        version: 'v1',
        plural: 'clusters',
        namespace,
      },
      OpenstackConfig: {
        group: 'rke-machine-config.cattle.io',
        version: 'v1',
        plural: 'openstackconfigs',
        namespace,
      },
      Secret: { group: '', version: 'v1', plural: 'secrets', namespace },
      NodeDriver: {
        group: 'management.cattle.io',
        version: 'v3',
        plural: 'nodedrivers',
      },
    };
    this.signIn();
  }

  /** For Rancher's node driver and for the cloud controller, as the files are now. */
  signIn(): SignIn {
    return loadSignIn(this.config.clusterCredentials);
  }

  async cluster(
    name: string,
    signal?: AbortSignal,
  ): Promise<Cluster | undefined> {
    const object = await this.client.get(this.resources.Cluster, name, {
      signal,
    });
    return object && readCluster(object);
  }

  /** Also those of other clouds. */
  async clusters(): Promise<Cluster[]> {
    return (await this.client.list(this.resources.Cluster)).map(readCluster);
  }

  /** Nothing, too, if the target's user may not read it. */
  async secret(
    name: string,
    signal?: AbortSignal,
  ): Promise<JsonObject | undefined> {
    if (!name) return undefined;
    try {
      return await this.client.get(this.resources.Secret, name, { signal });
    } catch (failure) {
      if (isRefusal(failure, 403)) return undefined;
      throw failure;
    }
  }

  async surroundings(): Promise<Surroundings> {
    const [configs, flavors, networks, subnets] = await Promise.all([
      this.#configs(),
      this.cloud.nova.flavors(),
      this.cloud.neutron.networks(),
      this.cloud.neutron.subnets(),
    ]);
    return {
      configs: new Map(configs.map(each => [metadataOf(each).name, each])),
      flavors,
      networks,
      subnets,
    };
  }

  async #configs(): Promise<JsonObject[]> {
    try {
      return await this.client.list(this.resources.OpenstackConfig);
    } catch (failure) {
      // The kind is served only once the node driver is active.
      if (isRefusal(failure, 404)) return [];
      throw failure;
    }
  }
}

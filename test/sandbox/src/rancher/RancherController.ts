import { isEqual } from 'lodash';
import type { Servers } from '../openstack/types';
import type { WorkloadClusters } from '../workload/types';
import { Api } from './Api';
import {
  credentialFault,
  hasCloudController,
  missingPart,
  named,
  type Namespace,
} from './inspect';
import { bringServers, nodesFor, serversOf } from './machines';
import {
  clusters,
  configs,
  secrets,
  type Cluster,
  type Condition,
  type MachineConfig,
  type Secret,
} from './types';

export interface RancherControllerOptions {
  /** Of the management cluster, with every right. */
  kubeconfig: string;
  servers: Servers;
  workloads: WorkloadClusters;
  /** What a cloud credential has to hold for the node driver to get in. */
  password: string;
  /** The least time that a create, a change or a delete takes. */
  operationMs?: number;
}

const finalizer = 'wrangler.cattle.io/provisioning-cluster-remove';

function idOf({ metadata }: Cluster): string {
  return `c-m-${metadata.uid?.slice(0, 8)}`;
}

/**
 * Stands in for Rancher's controllers, its node driver and Kubernetes' garbage
 * collector. It uses only the Kubernetes API, so it also runs against a real one.
 */
export class RancherController {
  private readonly api: Api;
  private readonly options: Required<RancherControllerOptions>;
  /** By uid: what was last asked for, since when, and whether it has been built. */
  private readonly work = new Map<
    string,
    { input: string; since: number; done: boolean }
  >();
  private latest: Promise<unknown> = Promise.resolve();
  private timer?: NodeJS.Timeout;
  private isStopped = false;

  constructor(options: RancherControllerOptions) {
    this.api = new Api(options.kubeconfig);
    this.options = { operationMs: 0, ...options };
    this.schedule();
  }

  /** Resolves once there is nothing left to do. Rejects if a pass fails. */
  async idle(): Promise<void> {
    while (await this.nextPass());
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    await this.latest;
  }

  private schedule(): void {
    if (this.isStopped) return;
    const again = (): void => this.schedule();
    // A pass that meets a conflict or an outage is simply made again.
    this.timer = setTimeout(
      () => this.nextPass().then(again, again),
      Math.max(this.options.operationMs / 10, 100),
    );
  }

  private nextPass(): Promise<boolean> {
    const pass = this.latest.then(() => this.pass());
    this.latest = pass.catch(() => {});
    return pass;
  }

  /** Resolves to whether there was work. */
  private async pass(): Promise<boolean> {
    // Read before their owners, so that a new Cluster's are never taken for orphans.
    const namespace = {
      secrets: await this.api.list<Secret>(secrets),
      configs: await this.api.list<MachineConfig>(configs),
    };
    const all = await this.api.list<Cluster>(clusters);
    const collected = [
      { type: secrets, objects: namespace.secrets },
      { type: configs, objects: namespace.configs },
    ].flatMap(({ type, objects }) =>
      objects
        .filter(({ metadata }) =>
          metadata.ownerReferences?.every(
            owner =>
              owner.kind === 'Cluster' &&
              !all.some(each => each.metadata.uid === owner.uid),
          ),
        )
        .map(({ metadata }) => this.api.delete(type, metadata.name)),
    );
    const outcomes = await Promise.allSettled([
      ...collected,
      ...all.map(cluster => this.reconcile(cluster, namespace)),
    ]);
    return outcomes
      .map(outcome => {
        if (outcome.status === 'rejected') throw outcome.reason;
        return outcome.value;
      })
      .some(Boolean);
  }

  private async reconcile(
    cluster: Cluster,
    namespace: Namespace,
  ): Promise<boolean> {
    const {
      name,
      uid = '',
      generation,
      finalizers = [],
      deletionTimestamp,
    } = cluster.metadata;
    if (!deletionTimestamp && !finalizers.includes(finalizer)) {
      await this.api.patch(clusters, name, {
        metadata: { finalizers: [...finalizers, finalizer] },
      });
      return true;
    }
    const fault = credentialFault(cluster, namespace, this.options.password);
    const obstacle = deletionTimestamp
      ? undefined
      : (missingPart(cluster, namespace) ?? fault);
    if (obstacle)
      return this.report(cluster, {
        status: 'False',
        reason: 'Error',
        message: obstacle,
      });

    const input = JSON.stringify([
      generation,
      fault,
      hasCloudController(cluster, namespace),
    ]);
    let work = this.work.get(uid);
    if (work?.input !== input) {
      const { observedGeneration, conditions = [] } = cluster.status ?? {};
      const wasBuilt =
        !work &&
        observedGeneration === generation &&
        conditions.every(each => each.status === 'True');
      work = { input, since: Date.now(), done: wasBuilt };
      this.work.set(uid, work);
      if (wasBuilt) return false;
      await this.report(cluster, {
        status: 'Unknown',
        reason: 'Waiting',
        message: 'configuring the nodes',
      });
      return true;
    }
    if (work.done) return false;
    if (Date.now() - work.since < this.options.operationMs) return true;
    await (deletionTimestamp
      ? this.destroy(cluster, fault)
      : this.build(cluster, namespace));
    work.done = true;
    return true;
  }

  private async build(cluster: Cluster, namespace: Namespace): Promise<void> {
    const { servers, workloads } = this.options;
    const { name, uid } = cluster.metadata;
    const nodes = nodesFor(
      cluster,
      await bringServers(servers, cluster, namespace),
      namespace,
    );
    const { kubeconfig } = await workloads.ensure(idOf(cluster));
    await workloads.setNodes(idOf(cluster), nodes);
    const secretName = `${name}-kubeconfig`;
    if (!named(namespace.secrets, secretName)) {
      await this.api.create(secrets, {
        metadata: {
          name: secretName,
          ownerReferences: [
            {
              apiVersion: 'provisioning.cattle.io/v1',
              kind: 'Cluster',
              name,
              uid,
            },
          ],
        },
        data: { value: Buffer.from(kubeconfig).toString('base64') },
      });
    }
    // Rancher's agent cannot start on a node that is not initialized.
    await this.report(
      cluster,
      nodes.some(node => node.taints)
        ? {
            status: 'Unknown',
            reason: 'Waiting',
            message: 'waiting for cluster agent to connect',
          }
        : { status: 'True' },
      secretName,
    );
  }

  private async destroy(cluster: Cluster, fault?: string): Promise<void> {
    const { servers, workloads } = this.options;
    const own = await serversOf(servers, cluster);
    if (fault && own.length > 0) {
      await this.report(cluster, {
        status: 'False',
        reason: 'Error',
        message: fault,
      });
      return;
    }
    await Promise.all(own.map(({ id }) => servers.remove(id)));
    await workloads.remove(idOf(cluster));
    await this.api.patch(clusters, cluster.metadata.name, {
      metadata: { finalizers: null },
    });
  }

  private async report(
    cluster: Cluster,
    state: Omit<Condition, 'type'>,
    clientSecretName?: string,
  ): Promise<boolean> {
    const { name, generation, deletionTimestamp } = cluster.metadata;
    const ready = Boolean(cluster.status?.ready) || state.status === 'True';
    const types = deletionTimestamp ? ['Removed'] : ['Provisioned', 'Updated'];
    const status = {
      ...cluster.status,
      ...(clientSecretName && { clientSecretName }),
      clusterName: idOf(cluster),
      observedGeneration: generation,
      ready,
      conditions: [
        ...types.map(type => ({ type, ...state })),
        { type: 'Ready', ...(ready ? { status: 'True' } : state) },
      ],
    };
    if (isEqual(status, cluster.status)) return false;
    await this.api.patch(clusters, `${name}/status`, { status });
    return true;
  }
}

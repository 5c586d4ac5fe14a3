import {
  CustomObjectsApi,
  type KubeConfig,
  PatchStrategy,
  setHeaderOptions,
} from '@kubernetes/client-node';
import { eventually } from './eventually';

const group = 'core.gardener.cloud';
const version = 'v1beta1';

export interface Shoot {
  metadata: Record<string, any>;
  spec: Record<string, any>;
  status: Record<string, any>;
}

/** A project's Shoots, read and written behind Slipway's back. */
export class Shoots {
  private readonly api: CustomObjectsApi;
  private readonly scope: Record<
    'group' | 'version' | 'plural' | 'namespace',
    string
  >;

  constructor(config: KubeConfig, namespace: string) {
    this.api = config.makeApiClient(CustomObjectsApi);
    this.scope = { group, version, plural: 'shoots', namespace };
  }

  async create(
    name: string,
    spec: object,
    annotations?: object,
  ): Promise<void> {
    const body = {
      apiVersion: `${group}/${version}`,
      kind: 'Shoot',
      metadata: { name, annotations },
      spec,
    };
    await this.api.createNamespacedCustomObject({ ...this.scope, body });
  }

  get(name: string): Promise<Shoot> {
    return this.api.getNamespacedCustomObject({ ...this.scope, name });
  }

  async all(): Promise<Shoot[]> {
    return (await this.api.listNamespacedCustomObject(this.scope)).items;
  }

  /** Empty where `get` would throw. */
  async named(name: string): Promise<Shoot[]> {
    const fieldSelector = `metadata.name=${name}`;
    return (
      await this.api.listNamespacedCustomObject({
        ...this.scope,
        fieldSelector,
      })
    ).items;
  }

  /** Waits until the controller has nothing more to write. */
  settled(name: string): Promise<Shoot> {
    return eventually(async () => {
      const shoot = await this.get(name);
      const { metadata, status } = shoot;
      const done =
        metadata.labels?.['shoot.gardener.cloud/status'] === 'healthy' &&
        status?.observedGeneration === metadata.generation &&
        status.lastOperation.state === 'Succeeded';
      if (!done) {
        throw new Error(`${name} has not settled: ${JSON.stringify(status)}`);
      }
      return shoot;
    });
  }

  patch(name: string, body: object): Promise<Shoot> {
    return this.api.patchNamespacedCustomObject(
      { ...this.scope, name, body },
      setHeaderOptions('Content-Type', PatchStrategy.MergePatch),
    );
  }

  /** Sets fields of the first pool, and leaves its others alone. */
  patchPool(name: string, fields: object): Promise<Shoot> {
    const body = Object.entries(fields).map(([field, value]) => ({
      op: 'add',
      path: `/spec/provider/workers/0/${field}`,
      value,
    }));
    return this.api.patchNamespacedCustomObject({ ...this.scope, name, body });
  }

  async delete(name: string, dryRun?: 'All'): Promise<void> {
    await this.api.deleteNamespacedCustomObject({
      ...this.scope,
      name,
      dryRun,
    });
  }
}

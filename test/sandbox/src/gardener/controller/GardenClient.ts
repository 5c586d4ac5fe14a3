import {
  CustomObjectsApi,
  KubeConfig,
  PatchStrategy,
  setHeaderOptions,
} from '@kubernetes/client-node';
import { shoots } from '../resources';
import type { ProfileSpec, Shoot, ShootStatus } from '../types';

const { group, version, plural } = shoots;

/** The controller's calls. Every write is conditional on the version that it read. */
export class GardenClient {
  private readonly api: CustomObjectsApi;
  private readonly scope: {
    group: string;
    version: string;
    plural: string;
    namespace: string;
  };

  constructor(kubeconfig: string, namespace: string) {
    const config = new KubeConfig();
    config.loadFromString(kubeconfig);
    this.api = config.makeApiClient(CustomObjectsApi);
    this.scope = { group, version, plural, namespace };
  }

  async listShoots(): Promise<Shoot[]> {
    return (await this.api.listNamespacedCustomObject(this.scope)).items;
  }

  async projectName(): Promise<string> {
    const { items } = await this.api.listClusterCustomObject({
      group,
      version,
      plural: 'projects',
    });
    const { namespace } = this.scope;
    const project = items.find(
      (item: { spec: { namespace: string } }) =>
        item.spec.namespace === namespace,
    );
    return project?.metadata.name ?? namespace.replace(/^garden-/, '');
  }

  async profileOf({ spec }: Shoot): Promise<ProfileSpec> {
    const name = spec.cloudProfile?.name ?? spec.cloudProfileName ?? '';
    return spec.cloudProfile?.kind === 'NamespacedCloudProfile'
      ? (
          await this.api.getNamespacedCustomObject({
            ...this.scope,
            plural: 'namespacedcloudprofiles',
            name,
          })
        ).status.cloudProfileSpec
      : (
          await this.api.getClusterCustomObject({
            group,
            version,
            plural: 'cloudprofiles',
            name,
          })
        ).spec;
  }

  patch(
    { metadata: { name, resourceVersion } }: Shoot,
    change: { metadata?: object; spec?: object },
  ): Promise<Shoot> {
    const body = {
      ...change,
      metadata: { ...change.metadata, resourceVersion },
    };
    return this.api.patchNamespacedCustomObject(
      { ...this.scope, name, body },
      setHeaderOptions('Content-Type', PatchStrategy.MergePatch),
    );
  }

  writeStatus(shoot: Shoot, status: ShootStatus): Promise<Shoot> {
    const body = {
      ...shoot,
      apiVersion: `${group}/${version}`,
      kind: shoots.kind,
      status,
    };
    return this.api.replaceNamespacedCustomObjectStatus({
      ...this.scope,
      name: shoot.metadata.name,
      body,
    });
  }
}

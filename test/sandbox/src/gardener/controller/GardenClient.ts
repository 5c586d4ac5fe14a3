import {
  CustomObjectsApi,
  KubeConfig,
  PatchStrategy,
  setHeaderOptions,
} from '@kubernetes/client-node';
import { shoots } from '../resources';
import {
  shareSecret,
  type Binding,
  type ProfileSpec,
  type Shoot,
  type ShootStatus,
} from '../types';

const { group, version, plural } = shoots;
const typeMeta = { apiVersion: `${group}/${version}`, kind: shoots.kind };
const fieldManager = 'gardenlet';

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

  async listShoots(fieldSelector?: string): Promise<Shoot[]> {
    const query = { ...this.scope, fieldSelector };
    return (await this.api.listNamespacedCustomObject(query)).items;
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

  /** The CredentialsBinding for the same Secret as a Shoot's SecretBinding. */
  async successorBindingOf({ spec }: Shoot): Promise<string | undefined> {
    if (!spec.secretBindingName) return undefined;
    const current: Binding = await this.api.getNamespacedCustomObject({
      ...this.scope,
      plural: 'secretbindings',
      name: spec.secretBindingName,
    });
    const { items }: { items: Binding[] } =
      await this.api.listNamespacedCustomObject({
        ...this.scope,
        group: 'security.gardener.cloud',
        version: 'v1alpha1',
        plural: 'credentialsbindings',
      });
    return items.find(other => shareSecret(current, other))?.metadata.name;
  }

  replace(shoot: Shoot, dryRun?: 'All'): Promise<Shoot> {
    return this.api.replaceNamespacedCustomObject({
      ...this.scope,
      name: shoot.metadata.name,
      body: { ...shoot, ...typeMeta },
      fieldManager: 'gardener-controller-manager',
      dryRun,
    });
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
      { ...this.scope, name, body, fieldManager },
      setHeaderOptions('Content-Type', PatchStrategy.MergePatch),
    );
  }

  writeStatus(shoot: Shoot, status: ShootStatus): Promise<Shoot> {
    return this.api.replaceNamespacedCustomObjectStatus({
      ...this.scope,
      name: shoot.metadata.name,
      body: { ...shoot, ...typeMeta, status },
      fieldManager,
    });
  }
}

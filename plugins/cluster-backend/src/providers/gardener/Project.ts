import type { JsonObject } from '@backstage/types';
import type { GardenerOptions } from '@slipway/plugin-cluster-common/internal';
import { z } from 'zod';
import {
  isRefusal,
  type KubernetesClient,
  type Resource,
} from '../../connectors/kubernetes';
import { parseLeniently } from '../shared/parseLeniently';
import {
  type Profile,
  profileKinds,
  profileObjectSchema,
} from './profile/schema';
import { profileReferenceOf, type ShootSpec } from './shoot';

export type Binding = GardenerOptions['bindings'][number];

/** Of a Shoot's name and its project's name together. */
export const maxCombinedNameLength = 21;

const core = { group: 'core.gardener.cloud', version: 'v1beta1' };
const security = { group: 'security.gardener.cloud', version: 'v1alpha1' };
const projectLabel = 'project.gardener.cloud/name';

const namespaceSchema = z.object({
  metadata: z.object({ labels: z.object({ [projectLabel]: z.string() }) }),
});

const bindingSchema = z.object({
  metadata: z.object({ name: z.string().default('') }).prefault({}),
  provider: z.object({ type: z.string().optional() }).optional(),
});

/** One Gardener project, as its API server shows it now. */
export class Project {
  readonly client: KubernetesClient;
  readonly namespace: string;
  readonly resources: Record<
    | 'Shoot'
    | 'AdminKubeconfigRequest'
    | 'ViewerKubeconfigRequest'
    | 'Project'
    | 'Namespace'
    | 'ConfigMap'
    | Profile['kind']
    | Binding['kind'],
    Resource
  >;

  constructor(client: KubernetesClient, namespace: string) {
    this.client = client;
    this.namespace = namespace;
    const shoots = { ...core, plural: 'shoots', namespace };
    this.resources = {
      Shoot: shoots,
      AdminKubeconfigRequest: { ...shoots, subresource: 'adminkubeconfig' },
      ViewerKubeconfigRequest: { ...shoots, subresource: 'viewerkubeconfig' },
      Project: { ...core, plural: 'projects' },
      Namespace: { group: '', version: 'v1', plural: 'namespaces' },
      ConfigMap: { group: '', version: 'v1', plural: 'configmaps', namespace },
      CloudProfile: { ...core, plural: 'cloudprofiles' },
      NamespacedCloudProfile: {
        ...core,
        plural: 'namespacedcloudprofiles',
        namespace,
      },
      SecretBinding: { ...core, plural: 'secretbindings', namespace },
      CredentialsBinding: {
        ...security,
        plural: 'credentialsbindings',
        namespace,
      },
    };
  }

  /** Unknown if the namespace cannot be read, since its name need not hold it. */
  async name(): Promise<string | undefined> {
    const namespace = await unlessForbidden(
      this.client.get(this.resources.Namespace, this.namespace),
    );
    return namespaceSchema.safeParse(namespace).data?.metadata.labels[
      projectLabel
    ];
  }

  /** The Project itself, which holds its settings. Unknown without the right to read it. */
  async object(): Promise<JsonObject | undefined> {
    const name = await this.name();
    return name
      ? unlessForbidden(this.client.get(this.resources.Project, name))
      : undefined;
  }

  async profile(
    kind: Profile['kind'],
    name: string,
  ): Promise<Profile | undefined> {
    const object = await this.client.get(this.resources[kind], name);
    return object && toProfile(kind, object);
  }

  /** The one that a spec names. Unknown if it is gone or may not be read. */
  async profileOf(spec: ShootSpec): Promise<Profile | undefined> {
    const reference = profileReferenceOf(spec);
    const kind = profileKinds.find(each => each === reference?.kind);
    return (
      reference && kind && unlessForbidden(this.profile(kind, reference.name))
    );
  }

  /** Unknown without the right to list them. */
  async profiles(kind: Profile['kind']): Promise<Profile[] | undefined> {
    const objects = await this.#list(this.resources[kind]);
    return objects?.flatMap(object => toProfile(kind, object) ?? []);
  }

  /** Unknown without the right to list them. */
  async bindings(kind: Binding['kind']): Promise<Binding[] | undefined> {
    const objects = await this.bindingObjects(kind);
    return objects?.map(object => {
      const { metadata, provider } = parseLeniently(
        bindingSchema,
        object,
      ).value;
      const types = provider?.type ? provider.type.split(',') : [];
      return { kind, name: metadata.name, types };
    });
  }

  /** Unknown without the right to list them. */
  bindingObjects(kind: Binding['kind']): Promise<JsonObject[] | undefined> {
    return this.#list(this.resources[kind]);
  }

  /** Unknown if it is gone or may not be read. */
  secretBinding(name: string): Promise<JsonObject | undefined> {
    return unlessForbidden(this.client.get(this.resources.SecretBinding, name));
  }

  async #list(resource: Resource): Promise<JsonObject[] | undefined> {
    try {
      return await unlessForbidden(this.client.list(resource));
    } catch (failure) {
      // Not every Gardener serves every kind.
      if (isRefusal(failure, 404)) return [];
      throw failure;
    }
  }
}

export async function unlessForbidden<Value>(
  call: Promise<Value>,
): Promise<Value | undefined> {
  try {
    return await call;
  } catch (failure) {
    if (isRefusal(failure, 403)) return undefined;
    throw failure;
  }
}

function toProfile(
  kind: Profile['kind'],
  object: JsonObject,
): Profile | undefined {
  const { metadata, spec, status } = parseLeniently(
    profileObjectSchema,
    object,
  ).value;
  // A namespaced profile's own spec holds only what it adds to its parent.
  const whole = kind === 'CloudProfile' ? spec : status?.cloudProfileSpec;
  return whole?.type ? { ...whole, kind, name: metadata.name } : undefined;
}

import type { JsonObject } from '@backstage/types';
import type { GardenerOptions } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import {
  isRefusal,
  type KubernetesClient,
  type Resource,
} from '../../connectors/kubernetes';
import { parseLeniently } from '../shared/parseLeniently';
import { type Profile, profileObjectSchema } from './profile/schema';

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
    'Shoot' | 'Namespace' | Profile['kind'] | Binding['kind'],
    Resource
  >;

  constructor(client: KubernetesClient, namespace: string) {
    this.client = client;
    this.namespace = namespace;
    this.resources = {
      Shoot: { ...core, plural: 'shoots', namespace },
      Namespace: { group: '', version: 'v1', plural: 'namespaces' },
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

  async profile(
    kind: Profile['kind'],
    name: string,
  ): Promise<Profile | undefined> {
    const object = await this.client.get(this.resources[kind], name);
    return object && toProfile(kind, object);
  }

  /** Unknown without the right to list them. */
  async profiles(kind: Profile['kind']): Promise<Profile[] | undefined> {
    const objects = await this.#list(this.resources[kind]);
    return objects?.flatMap(object => toProfile(kind, object) ?? []);
  }

  /** Unknown without the right to list them. */
  async bindings(kind: Binding['kind']): Promise<Binding[] | undefined> {
    const objects = await this.#list(this.resources[kind]);
    return objects?.map(object => {
      const { metadata, provider } = parseLeniently(
        bindingSchema,
        object,
      ).value;
      const types = provider?.type ? provider.type.split(',') : [];
      return { kind, name: metadata.name, types };
    });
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

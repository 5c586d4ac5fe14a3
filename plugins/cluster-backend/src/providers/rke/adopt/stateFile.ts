import { InputError } from '@backstage/errors';
import type { JsonObject, JsonValue } from '@backstage/types';
import {
  attempt,
  camelCase,
  get,
  isError,
  isObject,
  mapValues,
  pick,
} from 'lodash';
import { z } from 'zod';
import { formatPath } from '../../shared/findings';
import { fileNames } from '../clusterFile';
import { versionPattern } from '../config';
import { isBlank, settingKeys } from '../plan/fields';

const maxLength = 4 * 1024 * 1024;
const providerKeys = ['name', 'openstackCloudProvider', 'customCloudProvider'];
const text = z.string().optional();

// Go reads JSON keys in any letter case, so each of these keeps only the keys that it names.
const nodeSchema = z.object({
  address: z.string().max(253),
  internalAddress: text,
  hostnameOverride: z.string().max(253),
  role: z.array(z.enum(['controlplane', 'etcd', 'worker'])).min(1),
});

const registrySchema = z.object({
  url: text,
  user: text,
  password: text,
  isDefault: z.boolean().optional(),
});

const certificateSchema = z.object({
  certificatePEM: z.string(),
  keyPEM: z.string(),
  config: text,
  name: text,
  commonName: text,
  ouName: text,
  envName: text,
  path: text,
  keyEnvName: text,
  keyPath: text,
  configEnvName: text,
  configPath: text,
});

const stateSchema = z.object({
  currentState: z.object({
    rkeConfig: z.looseObject({
      kubernetesVersion: z.string().regex(versionPattern),
      nodes: z.array(nodeSchema).min(1).max(500),
      privateRegistries: z.array(registrySchema).optional(),
    }),
    certificatesBundle: z
      .object({ 'kube-ca': certificateSchema, 'kube-admin': certificateSchema })
      .catchall(certificateSchema),
    encryptionConfig: text,
  }),
});

export type State = z.infer<typeof stateSchema>['currentState'];

const refused = {
  addonsInclude:
    "includes add-ons from files or addresses, which RKE would read on the portal's host. Move their manifests into addons and run rke up first",
  'bastionHost.address':
    'reaches its nodes through a bastion host, and Slipway reaches them directly',
};

/** Go takes a key in any letter case, and `cluster.yml` would get one with separators too. */
function valuesAt(value: unknown, [key, ...rest]: string[]): unknown[] {
  if (!key) return [value];
  return Object.entries(isObject(value) ? value : {})
    .filter(([written]) => written.replace(/[\W_]/g, '').toLowerCase() === key)
    .flatMap(([, child]) => valuesAt(child, rest));
}

/** What RKE last applied. Throws an `InputError` that quotes nothing of the file. */
export function readStateFile(content: string): State {
  if (content.length > maxLength) {
    throw new InputError('The state file is larger than 4 MiB.');
  }
  const json = attempt(JSON.parse, content.replace(/^\ufeff/, ''));
  if (isError(json)) {
    throw new InputError(
      'The state file is not the JSON that RKE writes. Give cluster.rkestate, whole.',
    );
  }
  if (!get(json, 'currentState.rkeConfig')) {
    throw new InputError(
      'The state file has no currentState, so rke up has never built this cluster.',
    );
  }
  const parsed = stateSchema.safeParse(json);
  if (!parsed.success) {
    const path = formatPath(parsed.error.issues[0].path);
    throw new InputError(`The state file has no usable ${path}.`);
  }
  const state = parsed.data.currentState;
  for (const [path, cause] of Object.entries(refused)) {
    if (!isBlank(get(state.rkeConfig, path) as JsonObject)) {
      throw new InputError(`This cluster ${cause}.`);
    }
  }
  const etcdUrls = valuesAt(state.rkeConfig.services, ['etcd', 'externalurls']);
  if (!isBlank(etcdUrls as JsonValue)) {
    throw new InputError('This cluster uses an external etcd.');
  }
  return state;
}

/** In the state's own spelling. */
export function settingsOf({ rkeConfig }: State): JsonObject {
  return pick(rkeConfig, settingKeys.map(camelCase)) as JsonObject;
}

/** The state that RKE is given from now on. Nothing in it names a file or a host of the user's choosing. */
export function rewriteState(
  state: State,
  own: { name: string; sshUser: string; kubeconfig: string },
): string {
  const half = {
    ...state,
    rkeConfig: {
      ...settingsOf(state),
      cloudProvider: pick(state.rkeConfig.cloudProvider, providerKeys),
      clusterName: own.name,
      sshKeyPath: fileNames.sshKey,
      nodes: state.rkeConfig.nodes.map(node => ({
        ...node,
        port: '22',
        user: own.sshUser,
        sshKeyPath: fileNames.sshKey,
      })),
    },
    certificatesBundle: mapValues(state.certificatesBundle, (entry, name) =>
      name === 'kube-admin' ? { ...entry, config: own.kubeconfig } : entry,
    ),
  };
  return JSON.stringify({ desiredState: half, currentState: half }, null, 2);
}

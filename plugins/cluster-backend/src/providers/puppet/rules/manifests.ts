import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { error, findingsFromZod, formatPath } from '../../shared/findings';
import { isHash } from '../parameters';
import { type AddOn, isManaged } from './addOns';
import { checkEach } from './limits';
import { checkNoSecret } from './secretsInText';
import type { View } from './View';

/** The kind, name and namespace become arguments of root's kubectl. */
const manifestSchema = z.object({
  apiVersion: z
    .string()
    .regex(
      /^([a-z0-9][a-z0-9.-]{0,252}\/)?v[a-z0-9]{1,62}$/,
      'Give an API version, as in v1 or apps/v1.',
    ),
  kind: z
    .string()
    .regex(/^[A-Z][A-Za-z0-9]{0,62}$/, 'Give a kind, as in ConfigMap.'),
  metadata: z.object({
    name: z
      .string()
      .regex(
        /^[a-z0-9]([a-z0-9.:-]{0,251}[a-z0-9])?$/,
        'kubectl_apply takes only names of lower-case letters and digits, with inner dots, colons and hyphens.',
      ),
    namespace: z
      .string()
      .regex(
        /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
        'A namespace has up to 63 lower-case letters, digits and inner hyphens.',
      )
      .optional(),
  }),
});

/** What the module applies itself, as `nameOfManifest` reads. */
const addOnObjects: [AddOn, RegExp][] = [
  [
    'coredns',
    /^((ServiceAccount|ConfigMap|Deployment) kube-system\/coredns|Service kube-system\/kube-dns|ClusterRole(Binding)? system:coredns)$/,
  ],
  [
    'flannel',
    /^((ServiceAccount|ConfigMap|DaemonSet) kube-system\/|ClusterRole(Binding)? )flannel$/,
  ],
  [
    'kube_proxy',
    /^(ServiceAccount|ConfigMap|DaemonSet) kube-system\/kube-proxy$/,
  ],
];
const clusterObjects =
  /^ConfigMap kube-system\/(cluster-info|kubeconfig-in-cluster)$/;

/** Reads "ConfigMap kube-system/coredns". */
export function nameOfManifest(manifest: JsonObject): string {
  const parsed = manifestSchema.safeParse(manifest).data;
  if (!parsed) return 'a malformed object';
  const { name, namespace } = parsed.metadata;
  return `${parsed.kind} ${namespace ? `${namespace}/` : ''}${name}`;
}

/** Also one that is wrapped in another object. A mere reference to a Secret has no data. */
function holdsSecretData(value: JsonValue | undefined): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const isSecret =
    isHash(value) &&
    value.kind === 'Secret' &&
    Boolean(value.data ?? value.stringData);
  return isSecret || Object.values(value).some(holdsSecretData);
}

function checkContent(manifest: JsonObject, index: number): Finding[] {
  const path = formatPath(['manifests', index]);
  const { kind, items } = manifest;
  const isSecret = typeof kind === 'string' && /^secrets?$/i.test(kind);
  if (isSecret || holdsSecretData(manifest)) {
    const message =
      'A Secret would be committed in the clear. Create it in the cluster instead.';
    return [error('secret-in-spec', path, message)];
  }
  if (Array.isArray(items)) {
    const message = 'Give each item of this list as a manifest of its own.';
    return [error('manifest-list', path, message)];
  }
  const { error: failure } = manifestSchema.safeParse(manifest);
  return [
    ...(failure ? findingsFromZod(failure, ['manifests', index]) : []),
    ...checkNoSecret(manifest, path),
  ];
}

export function checkManifests(cluster: View): Finding[] {
  const managed = addOnObjects
    .filter(([addOn]) => isManaged(cluster, addOn))
    .map(([, names]) => names);
  const seen = new Set<string>();
  return checkEach(cluster.spec.manifests ?? [], (manifest, index) => {
    const malformed = checkContent(manifest, index);
    if (malformed.length > 0) return malformed;

    const path = formatPath(['manifests', index]);
    const name = nameOfManifest(manifest);
    if (seen.has(name)) {
      return [error('manifest-duplicate', path, `${name} is listed twice.`)];
    }
    seen.add(name);
    const message = `The module applies ${name} itself, so the two would undo each other on every run. Use the module's parameters, or turn its add-on off.`;
    return [clusterObjects, ...managed].some(names => names.test(name))
      ? [error('manifest-managed', path, message)]
      : [];
  });
}

import type { TLSSocket } from 'node:tls';
import type { Request } from 'express';
import { z } from 'zod';
import type { Rule } from '../kubernetes/access';
import { metadataShape } from '../kubernetes/decode';
import type { Resource } from '../kubernetes/objects';
import type { Store } from '../kubernetes/Store';

const bindingSchema = z.object({
  roleRef: z.object({ name: z.string() }),
  subjects: z
    .array(z.object({ kind: z.string(), name: z.string() }))
    .default([]),
});

export const bindings: Resource = {
  group: 'rbac.authorization.k8s.io',
  version: 'v1',
  kind: 'ClusterRoleBinding',
  plural: 'clusterrolebindings',
  namespaced: false,
  strategy: {
    shape: {
      apiVersion: 'string',
      kind: 'string',
      metadata: metadataShape,
      roleRef: 'any',
      subjects: ['any'],
    },
    admit: binding => void bindingSchema.parse(binding),
    admitDelete: () => undefined,
    warnings: () => [],
  },
};

const everything = { apiGroups: ['*'], resources: ['*'], verbs: ['*'] };
const roles = new Map<string, Rule>([
  ['cluster-admin', everything],
  [
    'view',
    { apiGroups: [''], resources: ['pods'], verbs: ['get', 'list', 'watch'] },
  ],
]);

/** A caller is known by its first group alone. */
export function groupOf(request: Request, token?: string): string | undefined {
  const socket = request.socket as TLSSocket;
  if (socket.authorized) {
    const [group] = [socket.getPeerCertificate().subject.O].flat();
    return group ?? 'system:authenticated';
  }
  return token && request.get('Authorization') === `Bearer ${token}`
    ? 'system:bootstrappers'
    : undefined;
}

export function rulesOf(store: Store, group: string): Rule[] {
  if (group === 'system:masters') return [everything];
  return store
    .list(bindings.kind)
    .map(binding => bindingSchema.parse(binding))
    .filter(({ subjects }) =>
      subjects.some(({ kind, name }) => kind === 'Group' && name === group),
    )
    .flatMap(({ roleRef }) => roles.get(roleRef.name) ?? []);
}

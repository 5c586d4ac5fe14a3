import { z } from 'zod';
import { forbidden, StatusError } from './errors';

/** An RBAC rule. With `namespace` it comes from a RoleBinding, else from a ClusterRoleBinding. */
export interface Rule {
  namespace?: string;
  apiGroups: string[];
  resources: string[];
  resourceNames?: string[];
  verbs: string[];
}

const text = z.string().default('');
const attributesSchema = z.object({
  verb: text,
  group: text,
  resource: text,
  subresource: text,
  namespace: text,
  name: text,
});
export type Attributes = z.infer<typeof attributesSchema>;

function resourcePath({ resource, subresource }: Attributes): string {
  return subresource ? `${resource}/${subresource}` : resource;
}

function inNamespace(rules: Rule[], namespace: string): Rule[] {
  return rules.filter(rule => !rule.namespace || rule.namespace === namespace);
}

function allows(rules: Rule[], request: Attributes): boolean {
  const covers = (granted: string[], wanted: string): boolean =>
    granted.includes('*') || granted.includes(wanted);
  return inNamespace(rules, request.namespace).some(
    rule =>
      covers(rule.verbs, request.verb) &&
      covers(rule.apiGroups, request.group) &&
      covers(rule.resources, resourcePath(request)) &&
      (rule.resourceNames?.includes(request.name) ?? true),
  );
}

export function authorize(
  user: string,
  rules: Rule[],
  request: Attributes,
): void {
  if (allows(rules, request)) return;
  const scope = request.namespace
    ? `in the namespace "${request.namespace}"`
    : 'at the cluster scope';
  throw forbidden(
    { group: request.group, plural: request.resource },
    request.name,
    `User "${user}" cannot ${request.verb} resource "${resourcePath(request)}" in API group "${request.group}" ${scope}`,
  );
}

export function reviewAccess(rules: Rule[], body: unknown): object {
  const { spec } = z
    .object({ spec: z.object({ resourceAttributes: attributesSchema }) })
    .parse(body);
  return {
    kind: 'SelfSubjectAccessReview',
    apiVersion: 'authorization.k8s.io/v1',
    metadata: {},
    spec,
    status: { allowed: allows(rules, spec.resourceAttributes) },
  };
}

export function reviewRules(rules: Rule[], body: unknown): object {
  const { spec } = z
    .object({ spec: z.object({ namespace: text }) })
    .parse(body);
  if (!spec.namespace) throw new StatusError(400, 'no namespace on request');
  const resourceRules = inNamespace(rules, spec.namespace).map(
    ({ namespace, ...rule }) => rule,
  );
  return {
    kind: 'SelfSubjectRulesReview',
    apiVersion: 'authorization.k8s.io/v1',
    metadata: {},
    spec: {},
    status: { resourceRules, nonResourceRules: [], incomplete: false },
  };
}

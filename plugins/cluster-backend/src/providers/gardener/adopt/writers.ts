import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import { parseLeniently } from '../../shared/parseLeniently';

/** A tool that has written the Shoot, and will again. */
export interface Writer {
  tool: string;
  evidence: string;
  /** The type of its resource, if the tool is or may be Terraform. */
  terraformType?: string;
}

interface Traces extends Omit<Writer, 'evidence'> {
  manager: RegExp;
  /** Of a label or an annotation. */
  keys?: string[];
}

const text = z.string().default('');
const textMap = z.record(z.string(), z.string()).default({});

const tracesSchema = z.object({
  metadata: z
    .object({
      labels: textMap,
      annotations: textMap,
      managedFields: z
        .array(z.object({ manager: text, operation: text, subresource: text }))
        .default([]),
      ownerReferences: z
        .array(z.object({ kind: text, name: text }))
        .default([]),
    })
    .prefault({}),
});

type Metadata = z.infer<typeof tracesSchema>['metadata'];

const lastApplied = 'kubectl.kubernetes.io/last-applied-configuration';
const managedBy = 'app.kubernetes.io/managed-by';

const kubectlOrTerraform = {
  tool: "kubectl apply or Terraform's kubectl provider",
  terraformType: 'kubectl_manifest',
};

const knownTools: Traces[] = [
  {
    tool: 'Terraform',
    // The kubectl provider names no manager, so the server takes one from its user agent.
    manager: /^(HashiCorp$|terraform-provider-kubectl)/,
    terraformType: 'kubectl_manifest',
  },
  {
    tool: 'Terraform',
    manager: /^Terraform$/,
    terraformType: 'kubernetes_manifest',
  },
  // Both apply under this name when they apply on the server's side.
  { ...kubectlOrTerraform, manager: /^kubectl$/ },
  { tool: 'kubectl apply', manager: /^kubectl-client-side-apply$/ },
  {
    tool: 'Argo CD',
    manager: /^argocd-/,
    keys: ['argocd.argoproj.io/tracking-id', 'argocd.argoproj.io/instance'],
  },
  {
    tool: 'Flux',
    manager: /^(kustomize|helm)-controller$/,
    keys: ['kustomize.toolkit.fluxcd.io/name', 'helm.toolkit.fluxcd.io/name'],
  },
  { tool: 'Helm', manager: /^helm$/, keys: ['meta.helm.sh/release-name'] },
  { tool: 'Pulumi', manager: /^pulumi-/ },
];

/** By their traces, which stay after a tool has let go. Single edits, as from the Dashboard, do not count. */
export function writersOf(shoot: JsonObject): Writer[] {
  const { metadata } = parseLeniently(tracesSchema, shoot).value;
  const known = knownWriters(metadata);
  return known.length > 0 ? known : otherWriters(metadata);
}

function knownWriters(metadata: Metadata): Writer[] {
  const { labels, annotations, managedFields } = metadata;
  return knownTools.flatMap(({ manager, keys = [], ...writer }) => {
    const entry = managedFields.find(
      each => !each.subresource && manager.test(each.manager),
    );
    const key = keys.find(each => each in labels || each in annotations);
    const evidence = entry ? `the field manager "${entry.manager}"` : key;
    return evidence ? [{ ...writer, evidence }] : [];
  });
}

function otherWriters(metadata: Metadata): Writer[] {
  const { labels, annotations, managedFields, ownerReferences } = metadata;
  const writers: Writer[] = [
    ...managedFields
      .filter(each => each.operation === 'Apply' && !each.subresource)
      .filter(({ manager }) => !/^garden/.test(manager))
      .map(({ manager }) => ({
        tool: `A tool that calls itself "${manager}"`,
        evidence: 'its field managers',
      })),
    ...ownerReferences.map(({ kind, name }) => ({
      tool: `The controller of the ${kind} "${name}"`,
      evidence: 'an owner reference',
    })),
  ];
  if (labels[managedBy]) {
    writers.push({
      tool: `A tool that calls itself "${labels[managedBy]}"`,
      evidence: `the label ${managedBy}`,
      terraformType: /terraform|tofu/i.test(labels[managedBy])
        ? 'kubectl_manifest'
        : undefined,
    });
  }
  if (lastApplied in annotations) {
    writers.push({ ...kubectlOrTerraform, evidence: lastApplied });
  }
  return writers;
}

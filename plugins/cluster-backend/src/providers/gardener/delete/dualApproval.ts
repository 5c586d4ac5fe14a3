import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import { parseLeniently } from '../../shared/parseLeniently';
import {
  confirmationAnnotation,
  confirmerOf,
  isDeletionConfirmed,
} from '../confirmation';
import type { Project } from '../Project';
import { readLiveShoot } from '../status/liveShoot';

const textMap = z.record(z.string(), z.string()).default({});

const selectorSchema = z.object({
  matchLabels: textMap,
  matchExpressions: z
    .array(
      z.object({
        key: z.string().default(''),
        operator: z.string().default(''),
        values: z.array(z.string()).default([]),
      }),
    )
    .default([]),
});

const ruleSchema = z.object({
  resource: z.string().optional(),
  selector: selectorSchema.prefault({}),
  includeServiceAccounts: z.boolean().default(true),
});

const projectSchema = z.object({
  spec: z
    .object({ dualApprovalForDeletion: z.array(ruleSchema).default([]) })
    .prefault({}),
});

const labelledSchema = z.object({
  metadata: z.object({ labels: textMap }).prefault({}),
});

interface DualApproval {
  /** Slipway cannot delete until a person has confirmed. */
  isAwaited: boolean;
  message: string;
}

/**
 * Where the project demands two people, whoever confirms a deletion may not
 * also send it. Slipway sends it, so it leaves the confirming to a person.
 */
export async function dualApprovalOf(
  project: Project,
  object: JsonObject,
): Promise<DualApproval | undefined> {
  const settings = await project.object();
  if (!settings) {
    return {
      isAwaited: false,
      message:
        "The target's service account may not read the Project, so Slipway cannot tell whether it demands two people for a deletion. If it does, Gardener refuses the deletion until an admin of the project has confirmed it under their own name.",
    };
  }
  const { serviceAccount } = project.client;
  if (!demandsTwoPeople(settings, object, serviceAccount !== undefined)) {
    return undefined;
  }

  const shoot = readLiveShoot(object);
  const rule = 'The project demands two people to delete this Shoot.';
  const annotate = `kubectl annotate shoot ${shoot.metadata.name} -n ${project.namespace} ${confirmationAnnotation}`;
  if (!isDeletionConfirmed(shoot)) {
    return {
      isAwaited: true,
      message: `${rule} Before Slipway can delete it, an admin of the Gardener project must confirm under their own name: ${annotate}=true --overwrite`,
    };
  }
  const confirmer = confirmerOf(shoot);
  if (serviceAccount && confirmer === serviceAccount) {
    return {
      isAwaited: true,
      message: `${rule} Slipway's own account confirmed it, and so may not delete it. An admin of the Gardener project must confirm anew under their own name: ${annotate}- && ${annotate}=true`,
    };
  }
  return {
    isAwaited: false,
    message: `${rule} ${confirmer || 'Somebody'} has confirmed it in Gardener, and Slipway deletes it as the second.`,
  };
}

export function demandsTwoPeople(
  project: JsonObject,
  shoot: JsonObject,
  isServiceAccount: boolean,
): boolean {
  const { spec } = parseLeniently(projectSchema, project).value;
  const { labels } = parseLeniently(labelledSchema, shoot).value.metadata;
  const rule = spec.dualApprovalForDeletion.find(
    ({ resource }) => resource === 'shoots',
  );
  return (
    rule !== undefined &&
    (rule.includeServiceAccounts || !isServiceAccount) &&
    selects(rule.selector, new Map(Object.entries(labels)))
  );
}

/** An empty selector selects everything. */
function selects(
  { matchLabels, matchExpressions }: z.infer<typeof selectorSchema>,
  labels: Map<string, string>,
): boolean {
  return (
    Object.entries(matchLabels).every(
      ([key, value]) => labels.get(key) === value,
    ) &&
    matchExpressions.every(({ key, operator, values }) => {
      if (operator === 'Exists') return labels.has(key);
      if (operator === 'DoesNotExist') return !labels.has(key);
      const isListed = values.some(value => value === labels.get(key));
      return operator === 'NotIn' ? !isListed : isListed;
    })
  );
}

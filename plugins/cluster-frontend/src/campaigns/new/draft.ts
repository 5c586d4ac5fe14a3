import type { JsonObject } from '@backstage/types';
import {
  type Campaign,
  type CampaignChange,
  type ClusterFilter,
  type Environment,
  type Finding,
  type NewCampaign,
  type OwnerSource,
  type Rollout,
  newCampaignSchema,
  rolloutSchema,
} from '@slipway/plugin-cluster-common';
import defaults from 'lodash/defaults';
import { z } from 'zod';
import { paths } from '../../form/gardener/shoot';
import { listAt, withValues } from '../../form/spec/paths';
import { readSpec, writeSpec } from '../../form/spec/yaml';

export type ChangeKind = CampaignChange['kind'];

/** What is typed for every kind of change, so that trying another kind loses nothing. */
export interface Draft {
  title?: string;
  reason?: string;
  version?: string;
  image?: string;
  imageVersion?: string;
  begin?: string;
  end?: string;
  /** Holds the hibernation schedules, where the editor of a Shoot has them. */
  shoot?: JsonObject;
  patch?: string;
  ownersFrom?: OwnerSource['from'];
  label?: string;
  prefix?: string;
  fallback?: string;
  file?: { name: string; text: string };
  environment?: Environment;
  /** Only what was typed, since the rest follows the kind. */
  rollout?: Partial<Rollout>;
}

export interface DraftProps {
  draft: Draft;
  onChange(edit: Draft): void;
  findings: readonly Finding[];
}

const usualRollout = rolloutSchema.parse({});
// An adoption disturbs no workload, and one cluster's failure says little about the next.
const adoptionRollout = { ...usualRollout, waveSize: 500, failureLimit: 25 };

export function rolloutOf(draft: Draft, kind: ChangeKind): Rollout {
  return defaults(
    {},
    draft.rollout,
    kind === 'adopt' ? adoptionRollout : usualRollout,
  );
}

/** The fields of the change, as yet unchecked. */
const changes: Record<ChangeKind, (draft: Draft) => object> = {
  upgrade: ({ version }) => ({ version }),
  image: ({ image, imageVersion }) => ({ name: image, version: imageVersion }),
  maintenance: ({ begin, end }) => ({ begin, end }),
  hibernation: ({ shoot = {} }) => ({
    schedules: listAt(shoot, paths.schedules),
  }),
  patch: ({ patch = '' }) => ({ patch: readSpec(patch).spec }),
  adopt: ({ ownersFrom = 'label', label, prefix, fallback, ...rest }) => ({
    owners:
      ownersFrom === 'csv'
        ? { from: 'csv', text: rest.file?.text }
        : { from: 'label', label, prefix, fallback },
    environment: rest.environment,
  }),
};

function explain(issue: z.core.$ZodRawIssue): string {
  const path = z.core.toDotPath(issue.path ?? []);
  if (path === 'change.owners.text') return 'Choose a file.';
  if (path === 'rollout.soakSeconds') return 'Give at most a week.';
  if (issue.code === 'too_big') {
    const unit = issue.origin === 'string' ? ' characters' : '';
    return `Give at most ${issue.maximum.toLocaleString('en')}${unit}.`;
  }
  if (issue.code === 'too_small' && issue.origin === 'number') {
    return `Give at least ${issue.minimum}.`;
  }
  return typeof issue.input === 'number'
    ? 'Give a whole number.'
    : 'Fill this in.';
}

/** The campaign to create, or what keeps the draft from being one. */
export function readDraft(
  draft: Draft,
  kind: ChangeKind,
  filter: ClusterFilter,
): { campaign?: NewCampaign; findings: Finding[] } {
  const { data, error } = newCampaignSchema.safeParse(
    {
      title: draft.title,
      reason: draft.reason?.trim() || undefined,
      filter,
      change: { kind, ...changes[kind](draft) },
      rollout: rolloutOf(draft, kind),
    },
    { error: explain },
  );
  return {
    campaign: data,
    findings: (error?.issues ?? []).map(({ code, path, message }) => ({
      severity: 'error',
      code,
      path: z.core.toDotPath(path),
      // The schema sees only that there is no patch, and not why.
      message:
        (path.includes('patch') && readSpec(draft.patch ?? '').problem) ||
        message,
    })),
  };
}

function draftOfChange(change: Campaign['change']): Draft {
  switch (change.kind) {
    case 'upgrade':
      return { version: change.version };
    case 'image':
      return { image: change.name, imageVersion: change.version };
    case 'maintenance':
      return { begin: change.begin, end: change.end };
    case 'hibernation':
      return { shoot: withValues({}, { [paths.schedules]: change.schedules }) };
    case 'patch':
      return { patch: writeSpec(change.patch) };
    default: {
      const { owners, environment } = change;
      if (owners?.from !== 'label') return { ownersFrom: 'csv', environment };
      const { label, prefix, fallback } = owners;
      return { label, prefix, fallback, environment };
    }
  }
}

/** All but a file, which has to be chosen again. */
export function draftOf({ title, reason, rollout, change }: Campaign): Draft {
  return { title, reason, rollout, ...draftOfChange(change) };
}

import { type Intent, keepDriftAction } from '@slipway/plugin-cluster-common';
import { compact } from 'lodash';
import type { ProviderPlan, Reference } from '../providers/provider';
import { isServerAllowed } from '../providers/shared/allowedServers';
import type { AllowList } from './ruleConfig';

const namedAtMost = 5;

function listed(items: string[]): string {
  const rest = items.length - namedAtMost;
  return `${items.slice(0, namedAtMost).join(', ')}${rest > 0 ? ` and ${rest} more` : ''}`;
}

function isAllowed({ kind, name }: Reference, allow: AllowList): boolean {
  return kind === 'secret'
    ? allow.secrets.includes(name)
    : isServerAllowed(name, allow.servers);
}

/** Why a request needs a person whatever the rules say, if it does. */
export function whyNeverAutomatic(input: {
  intent: Intent;
  substance: Pick<ProviderPlan, 'unmodelled' | 'references'>;
  handsOver: boolean;
  allow: AllowList;
}): string[] {
  const { intent, substance, handsOver, allow } = input;
  const strangers = (substance.references ?? [])
    .filter(reference => !isAllowed(reference, allow))
    .map(({ kind, name, path }) => `the ${kind} ${name} (${path})`);
  return compact([
    intent.operation === 'adopt' && 'It adopts a cluster.',
    handsOver && 'It hands the cluster to another group.',
    intent.action === keepDriftAction &&
      'It accepts changes that were made outside Slipway.',
    substance.unmodelled.length > 0 &&
      `It changes fields that Slipway does not check: ${listed(substance.unmodelled)}.`,
    strangers.length > 0 &&
      `It refers to what is not on the target's allow-list: ${listed(strangers)}.`,
  ]);
}

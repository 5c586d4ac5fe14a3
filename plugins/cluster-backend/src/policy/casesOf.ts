import type { Environment } from '@slipway/plugin-cluster-common';
import { uniq } from 'lodash';
import type { Case } from './variables';

function asDeletion(plain: Case): Case {
  return {
    ...plain,
    request: {
      ...plain.request,
      operation: 'delete',
      action: '',
      changes: [''],
    },
    disruption: 'destructive',
  };
}

/** Each way to look at a request, so that the stricter one cannot be got around by way of the other. */
export function casesOf(
  plain: Case,
  before: { environment: Environment; expiresAt?: string },
): Case[] {
  const { operation, expiresAt } = plain.request;
  // Approving an end date approves the deletion, so one that comes nearer is judged as that too.
  const hastensDeletion =
    operation === 'update' &&
    expiresAt !== undefined &&
    (!before.expiresAt || expiresAt < new Date(before.expiresAt));
  return uniq([plain.environment, before.environment]).flatMap(environment =>
    (hastensDeletion ? [plain, asDeletion(plain)] : [plain]).map(one => ({
      ...one,
      environment,
    })),
  );
}

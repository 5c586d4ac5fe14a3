import { uniq } from 'lodash';
import type { Records } from '../planning/recordChanges';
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

/** Approving an end date approves the deletion, and that of what the cluster will then be. */
function commitsToDeletion(
  { request, environment }: Case,
  before: Records,
): boolean {
  const { operation, expiresAt } = request;
  return (
    (operation === 'update' || operation === 'adopt') &&
    expiresAt !== undefined &&
    (!before.expiresAt ||
      expiresAt < new Date(before.expiresAt) ||
      environment !== before.environment)
  );
}

/** Each way to look at a request, so that the stricter one cannot be got around by way of the other. */
export function casesOf(plain: Case, before: Records): Case[] {
  const views = commitsToDeletion(plain, before)
    ? [plain, asDeletion(plain)]
    : [plain];
  return uniq([plain.environment, before.environment]).flatMap(environment =>
    uniq([plain.request.owner, before.owner ?? plain.request.owner]).flatMap(
      owner =>
        views.map(view => ({
          ...view,
          environment,
          request: { ...view.request, owner },
        })),
    ),
  );
}

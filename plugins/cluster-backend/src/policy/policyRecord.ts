import type { JsonObject } from '@backstage/types';
import { pick } from 'lodash';
import { systemActor } from '../audit/entry';
import { canonicalJson, sha256 } from '../audit/hash';
import type { Settings } from '../config/readSettings';
import type { Database } from '../database/Database';

/** All of the config that bears on who has to approve what. */
function policyOf(settings: Settings): JsonObject {
  return {
    ...pick(settings, 'approvers', 'emergencyGroup', 'budgets', 'currency'),
    rules: settings.policy,
    targets: Object.fromEntries(
      settings.targets.map(target => [
        target.name,
        pick(target, 'environment', 'allow', 'prices', 'sandbox', 'readOnly'),
      ]),
    ),
  };
}

export function versionOf(settings: Settings): string {
  return sha256(canonicalJson(policyOf(settings))).slice(0, 16);
}

/** Puts the policy on the record before it decides anything, unless it is the one recorded last. */
export function recordPolicy(
  database: Database,
  settings: Settings,
): Promise<void> {
  const version = versionOf(settings);
  return database.transaction(async tx => {
    const { version: before } = await tx.db('policy').forUpdate().first();
    if (before !== version) {
      await tx.db('policy').update({ version });
      tx.audit({
        actor: systemActor,
        event: 'policy.changed',
        message: `Started with the policy ${version}${before ? `, in place of ${before}` : ''}.`,
        details: { version, before, policy: policyOf(settings) },
      });
    }
  });
}

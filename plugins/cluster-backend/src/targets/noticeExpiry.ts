import { systemActor } from '../audit/entry';
import type { CredentialsLife } from '../connectors/CredentialsLife';
import type { Database } from '../database/Database';
import { formatTime } from '../planning/recordChanges';
import type { ConnectedTarget } from './Targets';

const dayMs = 24 * 3600_000;
const noticeMs = 14 * dayMs;

export function expiryStage(
  { issuedAt, expiresAt }: CredentialsLife,
  nowMs: number,
): 'expiring' | 'expired' | undefined {
  const leftMs = expiresAt.getTime() - nowMs;
  if (leftMs <= 0) {
    return 'expired';
  }
  // A machine renews those that live for hours, and each would bring a warning.
  const shortLived =
    issuedAt && expiresAt.getTime() - issuedAt.getTime() <= dayMs;
  return leftMs <= noticeMs && !shortLived ? 'expiring' : undefined;
}

/** Audits each stage of a credential once, whichever replica sees it. The approvers hear of it from there. */
export async function noticeExpiry(
  database: Database,
  { name, connection }: ConnectedTarget,
): Promise<void> {
  const life = connection.credentialsLife();
  const stage = life && expiryStage(life, Date.now());
  if (!stage) {
    return;
  }
  const expiresAt = life.expiresAt.getTime();
  await database.transaction(async tx => {
    const inserted = await tx
      .db('credential_notices')
      .insert({ target: name, expires_at: expiresAt, stage })
      .onConflict()
      .ignore()
      .returning('stage');
    if (inserted.length > 0) {
      tx.audit({
        actor: systemActor,
        event: `target.credentials-${stage}`,
        message: `The credentials of the target ${name} ${stage === 'expired' ? 'expired' : 'expire'} on ${formatTime(expiresAt)}.`,
        details: { target: name, expiresAt: life.expiresAt.toISOString() },
      });
    }
  });
}

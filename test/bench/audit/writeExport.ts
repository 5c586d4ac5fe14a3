import type { AuditEntry } from '@slipway/plugin-cluster-common';
import { type KeyObject, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import {
  canonicalJson,
  sha256,
} from '../../../plugins/cluster-backend/src/audit/hash';
import { signCheckpoint } from '../../../plugins/cluster-backend/src/audit/verifier/checkpoint';
import {
  checkpointLine,
  entryLine,
} from '../../../plugins/cluster-backend/src/audit/verifier/exportFormat';

/** A request's timeline, which the log repeats for one cluster after another. */
const timeline = [
  ['user:default/developer', 'request.filed', 'Asked to create the cluster.'],
  ['user:default/platform-1', 'request.approved', 'Approved.'],
  ['slipway', 'request.running', 'Planned again, and found no change.'],
  ['slipway', 'run.launched', 'Launched the run template.'],
  ['slipway', 'step.started', 'Began to apply the Shoot.'],
  ['slipway', 'step.succeeded', 'Applied the Shoot.'],
  ['slipway', 'request.converging', 'Waiting for the cluster.'],
  ['slipway', 'request.succeeded', 'The cluster is running.'],
];

async function* linesOf(
  entries: number,
  key: KeyObject,
): AsyncGenerator<string> {
  const at = new Date().toISOString();
  let sequence = 0;
  let hash = '0'.repeat(64);
  while (sequence < entries) {
    const requestId = randomUUID();
    const request = {
      requestId,
      cluster: `garden/shop-${sequence}`,
      owner: 'group:default/team-a',
      provider: 'gardener',
      environment: 'production' as const,
      details: { digest: sha256(requestId) },
    };
    yield timeline
      .slice(0, entries - sequence)
      .map(([actor, event, message]) => {
        const text = canonicalJson({
          ...request,
          sequence: ++sequence,
          previous: hash,
          at,
          actor,
          event,
          message,
        } satisfies AuditEntry);
        hash = sha256(text);
        return entryLine({ text, hash });
      })
      .join('');
  }
  yield checkpointLine(
    await signCheckpoint({ sequence, hash, at, after: 0 }, key),
  );
}

/** Writes a signed export, as the portal's download gives it. */
export function writeExport(
  path: string,
  entries: number,
  key: KeyObject,
): Promise<void> {
  return pipeline(
    linesOf(entries, key),
    createWriteStream(path, { highWaterMark: 1024 * 1024 }),
  );
}

import type {
  AuditorService,
  LoggerService,
} from '@backstage/backend-plugin-api';
import { ConflictError } from '@backstage/errors';
import type { NotificationService } from '@backstage/plugin-notifications-node';
import type { Verification } from '@slipway/plugin-cluster-common';
import { compact } from 'lodash';
import type { Timing } from '../config/readSettings';
import { readClock, toIso } from '../database/clock';
import type { Database } from '../database/Database';
import type { Leases } from '../database/Leases';
import type { Keys } from '../keys/keysSchema';
import { findNewestCheckpoint, storeCheckpoint } from './checkpointStore';
import { BrokenChainError, ChainVerifier } from './verifier/ChainVerifier';
import {
  type Checkpoint,
  indexKeys,
  keyIdOf,
  openCheckpoint,
  type PublicKeys,
  signCheckpoint,
} from './verifier/checkpoint';
import { badStoredCheckpoint, walkStored } from './walkStored';

const eventId = 'audit-checkpoint';

/** Signs the chain, and only ever one that extends what was signed before. */
export class Notary {
  readonly publicKeys: Promise<PublicKeys>;
  /** Out of reach of whoever can write to the database, and so could delete checkpoints along with entries. */
  private remembered?: Checkpoint;
  private restUntil = 0;
  private readonly alarmsSent = new Set<number>();
  private verifying?: Promise<Verification>;

  constructor(
    private readonly deps: {
      approvers: string[];
      auditor: AuditorService;
      database: Database;
      keys: Keys;
      leases: Leases;
      logger: LoggerService;
      notifications: NotificationService;
      timing: Timing;
    },
  ) {
    this.publicKeys = indexKeys(deps.keys.signing);
  }

  /** Every replica takes its turn to follow the chain. Whichever finds a checkpoint due makes it. */
  async sweep(signal: AbortSignal): Promise<void> {
    if (performance.now() < this.restUntil) {
      return;
    }
    const { database, leases, timing } = this.deps;
    this.restUntil = performance.now() + timing.checkpointMs;
    // Outside the lease, which whoever can write to the database could keep from everybody.
    await this.follow(signal);
    await leases.hold('checkpoint', { signal }, async () => {
      const chain = await this.follow(signal);
      if (chain.last.sequence < chain.firstUnsigned) {
        return;
      }
      const age = chain.checkpoint
        ? (await readClock(database.db)) - Date.parse(chain.checkpoint.at)
        : Infinity;
      if (age >= 0 && age < timing.checkpointMs) {
        this.restUntil = performance.now() + timing.checkpointMs - age;
      } else {
        await this.sign(chain);
      }
    });
  }

  /** Covers every entry committed so far, of which there must be one. */
  async signNow(): Promise<{ sequence: number; token: string }> {
    const chain = await this.follow();
    return { sequence: chain.last.sequence, token: await this.sign(chain) };
  }

  /** Walks the whole chain, with every stored checkpoint. Those who ask meanwhile share the walk. */
  verify(): Promise<Verification> {
    this.verifying ??= this.walkWhole().finally(() => {
      this.verifying = undefined;
    });
    return this.verifying;
  }

  private async walkWhole(): Promise<Verification> {
    const chain = new ChainVerifier({ kept: compact([this.remembered]) });
    const keys = await this.publicKeys;
    const verification = await chain.judge(() =>
      walkStored(this.deps.database.db, chain, keys),
    );
    if (verification.firstBad) {
      const { sequence, cause } = verification.firstBad;
      await this.alarm('The audit log does not verify', {
        sequence,
        message: cause,
      });
    }
    return verification;
  }

  /** Walks only what is new since the last checkpoint. */
  private async follow(signal?: AbortSignal): Promise<ChainVerifier> {
    try {
      this.remember(this.remembered ?? (await this.openNewest()));
      const chain = new ChainVerifier({ from: this.remembered });
      const keys = await this.publicKeys;
      await walkStored(this.deps.database.db, chain, keys, signal);
      this.remember(chain.checkpoint);
      return chain;
    } catch (error) {
      throw error instanceof BrokenChainError
        ? await this.alarm('Slipway refuses to sign the audit log', error)
        : error;
    }
  }

  private async openNewest(): Promise<Checkpoint | undefined> {
    const keys = await this.publicKeys;
    const row = await findNewestCheckpoint(this.deps.database.db, [
      ...keys.keys(),
    ]);
    try {
      return row && (await openCheckpoint(row.token, keys));
    } catch (error) {
      throw badStoredCheckpoint(row!, error);
    }
  }

  private remember(checkpoint?: Checkpoint): void {
    if (checkpoint && checkpoint.sequence >= (this.remembered?.sequence ?? 0)) {
      this.remembered = checkpoint;
    }
  }

  private async sign(chain: ChainVerifier): Promise<string> {
    const { auditor, database, keys } = this.deps;
    const [key] = keys.signing;
    const { sequence, hash } = chain.last;
    const at = toIso(await readClock(database.db));
    const checkpoint = { sequence, hash, at, after: chain.firstUnsigned - 1 };
    const token = await signCheckpoint(checkpoint, key);
    // First, so that a crash cannot leave a checkpoint that only the database knows.
    const event = await auditor.createEvent({
      eventId,
      // Backstage logs `low` at debug level, which is off by default.
      severityLevel: 'medium',
      meta: { ...checkpoint, checkpoint: token },
    });
    this.remember(checkpoint);
    try {
      const key_id = await keyIdOf(key);
      await storeCheckpoint(database.db, { sequence, key_id, token });
    } catch (error) {
      await event.fail({ error: error as Error });
      throw error;
    }
    await event.success();
    return token;
  }

  /** Resolves to the refusal. Approvers are told once for each entry, and the logs every time. */
  private async alarm(
    title: string,
    fault: { sequence: number; message: string },
  ): Promise<Error> {
    const { approvers, auditor, logger, notifications } = this.deps;
    const description = `It is broken at entry ${fault.sequence}. ${fault.message} If the database was restored from a backup, restart every replica. Otherwise treat this as tampering.`;
    const error = new ConflictError(`${title}. ${description}`);
    logger.error(error.message);
    const event = await auditor.createEvent({
      eventId,
      severityLevel: 'critical',
      meta: { firstBad: fault.sequence },
    });
    await event.fail({ error });
    if (!this.alarmsSent.has(fault.sequence)) {
      try {
        await notifications.send({
          recipients: { type: 'entity', entityRef: approvers },
          payload: { title, description, severity: 'critical', scope: eventId },
        });
        this.alarmsSent.add(fault.sequence);
      } catch (failure) {
        logger.warn('The approvers could not be told.', failure as Error);
      }
    }
    return error;
  }
}

import type { LoggerService } from '@backstage/backend-plugin-api';
import pLimit from 'p-limit';
import type { Timing } from '../../config/readSettings';
import { retryPassingFaults } from '../../connectors/retry';
import { TargetUnavailableError } from '../../connectors/TargetUnavailableError';
import type { Database } from '../../database/Database';
import type { Lease } from '../../database/Leases';
import type { Directory } from '../../identity/Directory';
import type { Permissions } from '../../permissions/Permissions';
import type { Planner } from '../../planning/Planner';
import type { StoredCampaign } from '../campaignStore';
import type { MemberRow } from '../memberStore';
import { tryPlanning } from '../tryPlanning';
import { type GuardedChange, whileIn } from '../whileIn';
import {
  excludeUnplanned,
  findTargetsToPlan,
  readUnplanned,
} from './planningStore';
import { type Planned, recordPlans } from './recordPlans';
import { sealDraft } from './sealDraft';

export interface DrafterDeps {
  database: Database;
  directory: Directory;
  permissions: Permissions;
  planner: Planner;
  timing: Timing;
  logger: LoggerService;
}

/** At most this much work on a target is lost in a crash. */
const batchSize = 50;
/** Shared out among the targets, though each gets one. */
const plansAtOnce = 4;

/** Plans the members of one campaign that are still unplanned, each target at its own pace. */
export class Drafter {
  private readonly whilePlanning: GuardedChange;

  constructor(
    private readonly campaign: StoredCampaign,
    private readonly lease: Lease,
    private readonly deps: DrafterDeps,
  ) {
    this.whilePlanning = whileIn('planning', campaign.id, lease);
  }

  async run(): Promise<void> {
    const { database, timing } = this.deps;
    const targets = await findTargetsToPlan(database.db, this.campaign.id);
    const share = Math.ceil(plansAtOnce / targets.length);
    await Promise.all(targets.map(target => this.planTarget(target, share)));
    await this.whilePlanning((tx, locked) => sealDraft(tx, locked, timing));
  }

  private async planTarget(target: string, share: number): Promise<void> {
    const { id } = this.campaign;
    try {
      while (await this.advance(target, share));
    } catch (error) {
      if (!(error instanceof TargetUnavailableError)) {
        throw error;
      }
      const message = `Its target could not be used. ${error.message}`;
      await this.whilePlanning(tx =>
        excludeUnplanned(tx.db, id, { target, message }),
      );
    }
  }

  /** Resolves to whether there may be more to plan. */
  private async advance(target: string, share: number): Promise<boolean> {
    const { database, timing } = this.deps;
    const members = await readUnplanned(database.db, this.campaign.id, {
      target,
      limit: batchSize,
    });
    if (members.length === 0) {
      return false;
    }
    const batch = await retryPassingFaults(() => this.plan(members, share), {
      retries: 2,
      firstMs: 4 * timing.pollMs,
      longestMs: 4 * timing.leaseMs,
      patienceMs: 4 * timing.leaseMs,
      signal: this.lease.signal,
    });
    return this.whilePlanning((tx, locked) => recordPlans(tx, locked, batch));
  }

  private async plan(members: MemberRow[], share: number): Promise<Planned[]> {
    const { directory, permissions, logger } = this.deps;
    const caller = await directory.lookUp(this.campaign.requester);
    const grants = permissions.grantsFrom(this.campaign.grants);
    const planner = this.deps.planner.forBatch();
    const limit = pLimit(share);
    const planOne = async (member: MemberRow): Promise<Planned> => {
      this.lease.signal.throwIfAborted();
      const plan = await tryPlanning(
        () => planner.plan(JSON.parse(member.intent!), caller, grants),
        logger,
      );
      return { member, plan };
    };
    try {
      return await Promise.all(members.map(member => limit(planOne, member)));
    } finally {
      limit.clearQueue();
    }
  }
}

import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Caller, Health, Plan } from '@slipway/plugin-cluster-common';
import type { Timing } from '../../config/readSettings';
import { TargetUnavailableError } from '../../connectors/TargetUnavailableError';
import type { Accountant } from '../../costs/Accountant';
import type { Database } from '../../database/Database';
import { FindingsError } from '../../http/FindingsError';
import type { Directory } from '../../identity/Directory';
import { clusterRow } from '../../inventory/clusterRow';
import type { Planner } from '../../planning/Planner';
import { openRequest } from '../../requests/openRequest';
import { readSights, type Sight } from '../../targets/sightStore';
import type { Targets } from '../../targets/Targets';
import type { StoredCampaign } from '../campaignStore';
import { type MemberRow, updateMember } from '../memberStore';
import { tryPlanning } from '../tryPlanning';
import type { GuardedChange } from '../whileIn';
import { moveMember } from './moveMember';
import type { Setbacks } from './Setbacks';
import { hadOpenRequest, whySkipped } from './whySkipped';

export interface FilerDeps {
  database: Database;
  directory: Directory;
  targets: Targets;
  planner: Planner;
  accountant: Accountant;
  timing: Timing;
  logger: LoggerService;
}

/** Plans members again when their turn has come, and files a request for each or skips it. */
export class Filer {
  constructor(
    private readonly campaign: StoredCampaign,
    private readonly whileRunning: GuardedChange,
    private readonly setbacks: Setbacks,
    private readonly deps: FilerDeps,
  ) {}

  async fileAll(members: MemberRow[]): Promise<void> {
    const { database, directory } = this.deps;
    const caller = await directory.lookUp(this.campaign.requester);
    const sights = await readSights(database.db);
    const planner = this.deps.planner.forBatch();
    await Promise.all(
      members.map(async member => {
        const { target } = member;
        try {
          this.assertObserved(target, sights.get(target));
          await this.fileOrSkip(member, planner, caller);
          this.setbacks.clear(target);
        } catch (error) {
          if (!(error instanceof TargetUnavailableError)) {
            throw error;
          }
          if (!this.setbacks.note(target, error)) {
            const cause = `Its target could not be used. ${error.message}`;
            await this.skip(member, cause);
          }
        }
      }),
    );
  }

  /** Else there is no telling whether a member is busy, or how well it was. */
  private assertObserved(target: string, sight?: Sight): void {
    if (this.deps.targets.find(target) && !sight?.observed) {
      throw new TargetUnavailableError(
        sight?.error ?? 'It is not being observed.',
      );
    }
  }

  private async fileOrSkip(
    member: MemberRow,
    planner: Planner,
    caller: Caller,
  ): Promise<void> {
    const { database, logger } = this.deps;
    const plan = await tryPlanning(
      () => planner.plan(JSON.parse(member.intent!), caller),
      logger,
    );
    if (typeof plan === 'string') {
      await this.skip(member, plan);
      return;
    }
    const cluster = await clusterRow(database.db, member).first(
      'phase',
      'health',
    );
    const cause =
      whySkipped(this.campaign, member, { plan, phase: cluster?.phase }) ??
      (await this.file(member, plan, cluster?.health));
    if (cause) {
      await this.skip(member, cause);
    }
  }

  /** Resolves to why the request was refused, if it was. */
  private async file(
    member: MemberRow,
    plan: Plan,
    health?: Health,
  ): Promise<string | undefined> {
    const { id, requester, reason, title, votes } = this.campaign;
    const filing = {
      campaignId: id,
      requester,
      reason: reason || title,
      intent: plan.intent,
      plan,
      votes,
    };
    try {
      // The member leaves `waiting` in the transaction that files its request, so it gets exactly one.
      await this.whileRunning(async tx => {
        const begun = { state: 'running', health_before: health } as const;
        if (await moveMember(tx, member, begun)) {
          const request = await openRequest(tx, filing, this.deps);
          const running = { ...member, state: begun.state };
          await updateMember(tx.db, running, { request_id: request.id });
        }
      });
      return undefined;
    } catch (error) {
      if (!(error instanceof FindingsError)) {
        throw error;
      }
      return error.findings.some(({ code }) => code === 'request-open')
        ? hadOpenRequest
        : error.message;
    }
  }

  private skip(member: MemberRow, message: string): Promise<boolean> {
    return this.whileRunning(tx =>
      moveMember(tx, member, { state: 'skipped', message }),
    );
  }
}

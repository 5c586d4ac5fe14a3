import type { JsonObject } from '@backstage/types';
import {
  type BudgetLine,
  type Cost,
  hasErrors,
  type Intent,
  type Size,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { Settings } from '../config/readSettings';
import type { Database, Transaction } from '../database/Database';
import { FindingsError } from '../http/FindingsError';
import {
  type ClusterRow,
  clusterRow,
  formatClusterRef,
} from '../inventory/clusterRow';
import type { StoredRequest } from '../requests/requestStore';
import type { ConnectedTarget, Targets } from '../targets/Targets';
import { checkNetwork } from './checkNetwork';
import { assertTargetsKnown, type Budget, budgetsFor } from './costConfig';
import { costOf } from './costOf';
import { lockBudgets, readClaimsOf, readClustersOf } from './holdingStore';
import { judgeBudgets, type Standing } from './judgeBudgets';
import type { Holding, Move } from './usage';
import { specAfter, usageAfter, usageOfCluster } from './usageOf';

/** A cluster as an intent would leave it. */
export interface Prospect {
  intent: Intent;
  target: ConnectedTarget;
  /** As it is now. Absent for a create. */
  cluster?: ClusterRow;
  /** Absent if the intent names none that is valid. */
  owner?: string;
  /** Absent if the plan got no further than its obstacles. */
  spec?: JsonObject;
  size?: Size;
}

const noStanding: Standing = { budgets: [], findings: [] };

/** Prices plans, and keeps each owner within their budgets. */
export class Accountant {
  constructor(
    private readonly deps: Pick<Settings, 'budgets' | 'currency' | 'timing'> & {
      database: Database;
      targets: Targets;
    },
  ) {
    assertTargetsKnown(
      deps.budgets,
      deps.targets.all.map(({ name }) => name),
    );
  }

  async assess(prospect: Prospect): Promise<Standing & { cost: Cost }> {
    const { database, targets, currency } = this.deps;
    const { intent, target, cluster, spec } = prospect;
    if (!spec) {
      const reason = 'There is no plan to price yet.';
      return { ...noStanding, cost: { known: false, reason } };
    }

    const isGone = cluster?.phase === 'missing';
    const today = cluster && !isGone ? JSON.parse(cluster.spec) : undefined;
    const after = isGone || intent.operation === 'delete' ? undefined : spec;
    const { provider } = target;
    const cost = costOf(
      {
        today: today && provider.footprint(today),
        after: after && provider.footprint(after),
      },
      target,
      currency,
    );
    const { budgets, findings } = await this.judge(database.db, {
      ...prospect,
      spec,
    });
    const overlaps = after
      ? await checkNetwork(database.db, targets, { ...intent, today, after })
      : [];
    return { cost, budgets, findings: [...findings, ...overlaps] };
  }

  /**
   * Refuses a request, already stored as open, that takes its owner past a
   * budget. Requests of one owner take turns from here until they commit, so
   * each sees those before it.
   */
  async reserve(tx: Transaction, request: StoredRequest): Promise<void> {
    const owner = request.plan.owner ?? request.owner;
    // These only free, and an end date files its delete while it holds other locks.
    const isLeaving = ['delete', 'release'].includes(request.intent.operation);
    if (
      isLeaving ||
      budgetsFor(this.deps.budgets, owner, request.target).length === 0
    ) {
      return;
    }
    await lockBudgets(tx.db, owner);
    const { findings } = await this.judgeRequest(tx.db, request);
    if (hasErrors(findings)) {
      throw new FindingsError(findings, 409);
    }
  }

  /** As they stand now, and with what the request adds. */
  async budgetsOf(db: Knex, request: StoredRequest): Promise<BudgetLine[]> {
    return (await this.judgeRequest(db, request)).budgets;
  }

  async budgetsOfOwner(owner: string, target?: string): Promise<BudgetLine[]> {
    const budgets = budgetsFor(this.deps.budgets, owner, target);
    return (await this.standing(this.deps.database.db, owner, budgets)).budgets;
  }

  private async judgeRequest(
    db: Knex,
    { plan, ...request }: StoredRequest,
  ): Promise<Standing> {
    const target = this.deps.targets.find(request.target);
    if (!target) {
      return noStanding;
    }
    const cluster = await clusterRow(db, request).first();
    return this.judge(db, {
      intent: plan.intent,
      target,
      cluster,
      owner: plan.owner,
      spec: specAfter(target, plan, cluster),
      size: plan.size,
    });
  }

  private async judge(
    db: Knex,
    {
      intent,
      target,
      cluster,
      owner,
      spec,
      size,
    }: Prospect & { spec: JsonObject },
  ): Promise<Standing> {
    if (!owner) {
      return noStanding;
    }
    const isTheirs = cluster?.cluster_id && cluster.owner === owner;
    const budgets = budgetsFor(this.deps.budgets, owner, target.name);
    return this.standing(db, owner, budgets, {
      target: target.name,
      name: intent.name,
      from: isTheirs ? usageOfCluster(target, cluster) : undefined,
      to: usageAfter(target, { intent, size }, spec, cluster),
    });
  }

  private async standing(
    db: Knex,
    owner: string,
    budgets: Budget[],
    move?: Move,
  ): Promise<Standing> {
    if (budgets.length === 0) {
      return noStanding;
    }
    const atHand = move && formatClusterRef(move);
    const holdings = (await this.holdingsOf(db, owner)).filter(
      holding => formatClusterRef(holding) !== atHand,
    );
    const { currency } = this.deps;
    return judgeBudgets({ owner, currency, budgets, holdings, move });
  }

  private async holdingsOf(db: Knex, owner: string): Promise<Holding[]> {
    const { targets, timing } = this.deps;
    // Requests first: one that ends between the two reads is in its cluster's row by then.
    const claims = await readClaimsOf(db, owner, timing.leaseMs);
    const clusters = await readClustersOf(db, owner);
    return [
      ...claims.map(({ target, name, plan, cluster }) => {
        const place = targets.find(target);
        const usage =
          place &&
          usageAfter(place, plan, specAfter(place, plan, cluster), cluster);
        return { target, name, usage };
      }),
      ...clusters.map(({ target, name, ...row }) => ({
        target,
        name,
        usage: usageOfCluster(targets.find(target), row),
      })),
    ].flatMap(({ usage, ...ref }) => (usage ? [{ ...ref, usage }] : []));
  }
}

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
import { type ClusterRow, clusterRow } from '../inventory/clusterRow';
import { remember } from '../providers/shared/remember';
import type { StoredRequest } from '../requests/requestStore';
import type { ConnectedTarget, Targets } from '../targets/Targets';
import { assertTargetsKnown, budgetsFor, measures } from './costConfig';
import { costOf } from './costOf';
import type { HoldingReader } from './HoldingReader';
import type { Holdings } from './Holdings';
import { lockBudgets } from './holdingStore';
import { judgeBudgets, type Standing } from './judgeBudgets';
import { Networks } from './Networks';
import { mayAdd, type Move } from './usage';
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

interface Inquiry {
  read(owner: string): Promise<Holdings>;
  /** Leaves out the budgets' figures and the warnings, unless it takes them to refuse. */
  refusalsOnly?: boolean;
}

type Assessor = Pick<Accountant, 'assess' | 'forBatch'>;

const noStanding: Standing = { budgets: [], findings: [] };

/** Prices plans, and keeps each owner within their budgets. */
export class Accountant {
  private readonly networks: Networks;

  constructor(
    private readonly deps: Pick<Settings, 'budgets' | 'currency' | 'timing'> & {
      database: Database;
      targets: Targets;
      holdings: HoldingReader;
    },
  ) {
    assertTargetsKnown(
      deps.budgets,
      deps.targets.all.map(({ name }) => name),
    );
    this.networks = new Networks(deps.database.db, deps.targets);
  }

  /** For many plans at one time, which read each owner's clusters once between them. */
  forBatch(): Assessor {
    const { read } = this.inquiryIn(this.deps.database.db);
    return this.assessor({ read: remember(read) });
  }

  /** For plans that nobody is shown. One that adds nothing, such as an upgrade, then reads no other cluster. */
  forRecheck(): Assessor {
    const inquiry = this.inquiryIn(this.deps.database.db);
    return this.assessor({ ...inquiry, refusalsOnly: true });
  }

  async assess(
    prospect: Prospect,
    inquiry = this.inquiryIn(this.deps.database.db),
  ): Promise<Standing & { cost: Cost }> {
    const { currency } = this.deps;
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
    const { budgets, findings } = await this.judge(inquiry, {
      ...prospect,
      spec,
    });
    const overlaps =
      after && !inquiry.refusalsOnly
        ? await this.networks.check({ ...intent, today, after })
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
    const { findings } = await this.judgeRequest(tx.db, request, {
      refusalsOnly: true,
    });
    if (hasErrors(findings)) {
      throw new FindingsError(findings, 409);
    }
  }

  /** As they stand now, and with what the request adds. */
  async budgetsOf(db: Knex, request: StoredRequest): Promise<BudgetLine[]> {
    return (await this.judgeRequest(db, request)).budgets;
  }

  async budgetsOfOwner(owner: string, target?: string): Promise<BudgetLine[]> {
    const inquiry = this.inquiryIn(this.deps.database.db);
    return (await this.standing(inquiry, { owner, target })).budgets;
  }

  private inquiryIn(db: Knex): Inquiry {
    return { read: owner => this.deps.holdings.ofOwner(db, owner) };
  }

  private assessor(inquiry: Inquiry): Assessor {
    return {
      assess: prospect => this.assess(prospect, inquiry),
      forBatch: () => this.forBatch(),
    };
  }

  private async judgeRequest(
    db: Knex,
    { plan, ...request }: StoredRequest,
    options?: Pick<Inquiry, 'refusalsOnly'>,
  ): Promise<Standing> {
    const target = this.deps.targets.find(request.target);
    if (!target) {
      return noStanding;
    }
    const cluster = await clusterRow(db, request).first();
    const inquiry = { ...this.inquiryIn(db), ...options };
    return this.judge(inquiry, {
      intent: plan.intent,
      target,
      cluster,
      owner: plan.owner,
      spec: specAfter(target, plan, cluster),
      size: plan.size,
    });
  }

  private async judge(
    inquiry: Inquiry,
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
    const move = {
      target: target.name,
      name: intent.name,
      from: isTheirs ? usageOfCluster(target, cluster) : undefined,
      to: usageAfter(target, { intent, size }, spec, cluster),
    };
    return inquiry.refusalsOnly &&
      !measures.some(measure => mayAdd(move, measure))
      ? noStanding
      : this.standing(inquiry, { owner, target: target.name, move });
  }

  private async standing(
    { read }: Inquiry,
    { owner, target, move }: { owner: string; target?: string; move?: Move },
  ): Promise<Standing> {
    const budgets = budgetsFor(this.deps.budgets, owner, target);
    if (budgets.length === 0) {
      return noStanding;
    }
    const { currency } = this.deps;
    const holdings = await read(owner);
    return judgeBudgets({ owner, currency, budgets, holdings, move });
  }
}

import type { JsonObject } from '@backstage/types';
import type {
  BudgetLine,
  Cost,
  Finding,
  Intent,
  Size,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { Settings } from '../config/readSettings';
import type { Database, Transaction } from '../database/Database';
import type { ClusterRow } from '../inventory/clusterRow';
import type { StoredRequest } from '../requests/requestStore';
import type { ConnectedTarget, Targets } from '../targets/Targets';
import { costOf } from './costOf';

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

export class Accountant {
  constructor(
    readonly deps: Pick<Settings, 'budgets' | 'currency'> & {
      database: Database;
      targets: Targets;
    },
  ) {}

  async assess({
    intent,
    target,
    cluster,
    spec,
  }: Prospect): Promise<{
    cost: Cost;
    budgets: BudgetLine[];
    findings: Finding[];
  }> {
    const { footprint } = target.provider;
    const today = cluster && footprint(JSON.parse(cluster.spec));
    const after =
      intent.operation === 'delete' ? undefined : spec && footprint(spec);
    const cost: Cost = spec
      ? costOf({ today, after }, target, this.deps.currency)
      : { known: false, reason: 'There is no plan to price yet.' };
    return { cost, budgets: [], findings: [] };
  }

  async reserve(_tx: Transaction, _request: StoredRequest): Promise<void> {}

  async budgetsOf(_db: Knex, _request: StoredRequest): Promise<BudgetLine[]> {
    return [];
  }
}

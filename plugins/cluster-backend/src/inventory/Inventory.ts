import type {
  Caller,
  Cluster,
  ClusterFilter,
  ClusterOrder,
  clusterQuerySchema,
  ClusterRef,
  ClusterSummary,
  Page,
  Verdict,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { chunk, compact, keyBy } from 'lodash';
import type { z } from 'zod';
import type { Timing } from '../config/readSettings';
import { toIso } from '../database/clock';
import { readPage } from '../database/cursor';
import type { Database } from '../database/Database';
import { deletionTimeOf, findExpiry } from '../expiry/expiryStore';
import type { Grants } from '../permissions/Grants';
import { notAPerson, verdictOf } from '../permissions/verdictOf';
import { findOpenRequestId } from '../requests/requestStore';
import { readSights, type Sight } from '../targets/sightStore';
import type { Targets } from '../targets/Targets';
import {
  type ClusterRow,
  driftOf,
  formatClusterRef,
  getCluster,
  subjectOfCluster,
} from './clusterRow';
import { filterClusters } from './filterClusters';
import { Ordering, type SortedRow } from './Ordering';
import {
  objectionToAccess,
  objectionToAdopting,
  objectionToAttaching,
  objectionToChanging,
  objectionToOwning,
  takesKubeconfig,
} from './rights';
import {
  currentStatus,
  selectSummary,
  summarise,
  type SummaryRow,
} from './summarise';

type Query = z.output<typeof clusterQuerySchema>;
type Sights = Map<string, Sight>;

const pageSize = 500;

function targetsIn(sights: Sights, wanted: { observed: boolean }): string[] {
  return [...sights]
    .filter(([, sight]) => sight.observed === wanted.observed)
    .map(([name]) => name);
}

/** Reads clusters, and never passes off an old status as a current one. */
export class Inventory {
  constructor(
    private readonly database: Database,
    private readonly targets: Targets,
    private readonly timing: Timing,
  ) {}

  async list(
    query: Query,
    grants: Grants<'read'>,
  ): Promise<Page<ClusterSummary>> {
    const { db } = this.database;
    const sights = await this.readSights();
    const ordering = this.ordering(query, sights);
    const page = await readPage<SummaryRow & SortedRow>({
      matching: this.rows(query, grants, sights),
      following: rows => ordering.apply(selectSummary(db, rows), query.cursor),
      positionOf: row => ordering.positionOf(row),
      limit: query.limit,
    });
    return { ...page, items: page.items.map(row => summarise(row, sights)) };
  }

  /**
   * `rows` gives a fresh query on `clusters`, with nothing selected. The stored
   * phase and health hold only for the clusters of `observedTargets`.
   */
  async matching(
    filter: ClusterFilter,
    grants: Grants<'read'>,
  ): Promise<{ rows: () => Knex.QueryBuilder; observedTargets: string[] }> {
    const sights = await this.readSights();
    return {
      rows: () => this.rows(filter, grants, sights),
      observedTargets: targetsIn(sights, { observed: true }),
    };
  }

  /** The order is fixed at the start, so a cluster whose health or version changes meanwhile comes only once. */
  async *pages(
    query: ClusterFilter & ClusterOrder,
    grants: Grants<'read'>,
  ): AsyncIterable<ClusterSummary[]> {
    const atStart = await this.readSights();
    const order: ClusterRef[] = await this.ordering(query, atStart)
      .apply(this.rows(query, grants, atStart))
      .select('target', 'name');
    for (const refs of chunk(order, pageSize)) {
      const sights = await this.readSights();
      const rows: SummaryRow[] = await selectSummary(
        this.database.db,
        this.rows(query, grants, sights),
      ).whereIn(
        ['target', 'name'],
        refs.map(({ target, name }) => [target, name]),
      );
      const byRef = keyBy(rows, formatClusterRef);
      yield compact(refs.map(ref => byRef[formatClusterRef(ref)])).map(row =>
        summarise(row, sights),
      );
    }
  }

  async getRow(ref: ClusterRef, grants: Grants<'read'>): Promise<ClusterRow> {
    grants.assert('read');
    const row = await getCluster(this.database.db, ref);
    grants.assert('read', subjectOfCluster(row));
    return row;
  }

  /** Without a caller, as for a service token, nothing is allowed. */
  async get(
    ref: ClusterRef,
    grants: Grants<'read' | 'request' | 'credentials'>,
    caller?: Caller,
  ): Promise<Cluster> {
    const { db } = this.database;
    const row = await this.getRow(ref, grants);
    const subject = subjectOfCluster(row);
    const target = this.targets.find(ref.target);
    const expiry = row.cluster_id
      ? await findExpiry(db, row.cluster_id)
      : undefined;
    const sights = await this.readSights();
    const verdict = (
      object: (person: Caller) => { message: string } | undefined,
    ): Verdict => verdictOf(caller ? object(caller) : notAPerson);
    return {
      ...summarise(
        { ...row, expires_at: expiry ? Date.parse(expiry.expiresAt) : null },
        sights,
      ),
      status: currentStatus(JSON.parse(row.status), sights.get(row.target)),
      spec: JSON.parse(row.spec),
      openRequestId: await findOpenRequestId(db, ref),
      drift: driftOf(row),
      deletesAt: expiry && toIso(deletionTimeOf(expiry, this.timing.noticeMs)),
      can: {
        change: verdict(
          person =>
            objectionToChanging(row, person) ??
            grants.objection('request', subject),
        ),
        adopt: verdict(
          person =>
            objectionToAdopting(row) ?? objectionToOwning(row, person, grants),
        ),
        access: verdict(
          person =>
            objectionToAccess(row, person, target) ??
            grants.objection('credentials', subject),
        ),
        attach:
          target && takesKubeconfig(row, target.connection)
            ? verdict(
                person =>
                  objectionToAttaching(row, person, target.connection) ??
                  grants.objection('request', subject),
              )
            : undefined,
      },
    };
  }

  private rows(
    filter: ClusterFilter,
    grants: Grants<'read'>,
    sights: Sights,
  ): Knex.QueryBuilder {
    const observed = targetsIn(sights, { observed: true });
    return grants.narrow(
      'read',
      filterClusters(this.database.db, filter, observed),
    );
  }

  private ordering(order: ClusterOrder, sights: Sights): Ordering {
    const unobserved = targetsIn(sights, { observed: false });
    return new Ordering(this.database.db, order, unobserved);
  }

  /** Of every target that is, or has been, in the config. */
  private async readSights(): Promise<Sights> {
    const sights = new Map<string, Sight>([
      ...this.targets.all.map(
        ({ name }) => [name, { observed: false }] as const,
      ),
      ...(await readSights(this.database.db)),
    ]);
    for (const [name, sight] of sights) {
      if (!this.targets.find(name)) {
        sights.set(name, {
          ...sight,
          observed: false,
          error: 'It is no longer in the config.',
        });
      }
    }
    return sights;
  }
}

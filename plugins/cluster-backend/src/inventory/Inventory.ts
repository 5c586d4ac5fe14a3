import type {
  Caller,
  Cluster,
  clusterQuerySchema,
  ClusterRef,
  ClusterStatus,
  ClusterSummary,
  Page,
  Verdict,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { z } from 'zod';
import type { Timing } from '../config/readSettings';
import { type StoredTime, toIso } from '../database/clock';
import { decodeCursor, readPage } from '../database/cursor';
import type { Database } from '../database/Database';
import {
  deletionTimeOf,
  endDateOfCluster,
  findExpiry,
} from '../expiry/expiryStore';
import { groupRefSchema } from '../identity/groupRef';
import type { Grants } from '../permissions/Grants';
import { notAPerson, verdictOf } from '../permissions/verdictOf';
import { findOpenRequestId } from '../requests/requestStore';
import { readSights, type Sight } from '../targets/sightStore';
import type { Targets } from '../targets/Targets';
import {
  type ClusterRow,
  driftOf,
  getCluster,
  subjectOfCluster,
} from './clusterRow';
import {
  objectionToAccess,
  objectionToAdopting,
  objectionToAttaching,
  objectionToChanging,
  objectionToOwning,
  takesKubeconfig,
} from './rights';

type Query = z.output<typeof clusterQuerySchema>;
type Sights = Map<string, Sight>;

const summaryColumns = [
  'target',
  'name',
  'provider',
  'cluster_id',
  'owner',
  'environment',
  'status',
  'drift',
] as const;
type SummaryRow = Pick<ClusterRow, (typeof summaryColumns)[number]> & {
  expires_at: StoredTime | null;
};

const positionSchema = z.tuple([
  z.string().regex(/^[\w.-]+$/),
  z.string().regex(/^[\w.-]+$/),
]);

function currentStatus(stored: ClusterStatus, sight?: Sight): ClusterStatus {
  if (sight?.observed) {
    return stored;
  }
  return {
    ...stored,
    phase: 'unknown',
    health: 'unknown',
    progress: undefined,
    message: `Its target is not being observed. ${sight?.error ?? ''}`.trim(),
    lastSeen: sight?.lastSeenAt
      ? { at: sight.lastSeenAt, phase: stored.phase, health: stored.health }
      : undefined,
  };
}

function summarise(row: SummaryRow, sights: Sights): ClusterSummary {
  const { target, name, provider, owner, environment } = row;
  const status = currentStatus(JSON.parse(row.status), sights.get(target));
  return {
    target,
    name,
    provider,
    owner,
    environment,
    managed: row.cluster_id !== null,
    drifted: row.drift !== null,
    expiresAt: toIso(row.expires_at),
    status,
  };
}

function matching(db: Knex, query: Query, sights: Sights): Knex.QueryBuilder {
  const observed = [...sights]
    .filter(([, sight]) => sight.observed)
    .map(([name]) => name);
  const rows = db('clusters');
  for (const column of ['phase', 'health'] as const) {
    if (query[column] === 'unknown') {
      rows.where(unknown =>
        unknown.where(column, 'unknown').orWhereNotIn('target', observed),
      );
    } else if (query[column]) {
      rows.where(column, query[column]).whereIn('target', observed);
    }
  }
  if (query.target) {
    rows.where({ target: query.target });
  }
  if (query.owner) {
    rows.where({
      owner: groupRefSchema.safeParse(query.owner).data ?? query.owner,
    });
  }
  if (query.q) {
    const text = query.q.trim().toLowerCase().replace(/[!%_]/g, '!$&');
    rows.whereRaw("name like ? escape '!'", [`%${text}%`]);
  }
  return rows;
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
    const sights = await this.readSights();
    const after = query.cursor && decodeCursor(query.cursor, positionSchema);
    const page = await readPage<SummaryRow>({
      matching: grants.narrow(
        'read',
        matching(this.database.db, query, sights),
      ),
      following: rows =>
        (after ? rows.whereRaw('(name, target) > (?, ?)', after) : rows)
          .select(...summaryColumns, {
            expires_at: endDateOfCluster(this.database.db),
          })
          .orderBy(['name', 'target']),
      positionOf: row => [row.name, row.target],
      limit: query.limit,
    });
    return { ...page, items: page.items.map(row => summarise(row, sights)) };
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
    const verdict = (
      object: (person: Caller) => { message: string } | undefined,
    ): Verdict => verdictOf(caller ? object(caller) : notAPerson);
    return {
      ...summarise(
        { ...row, expires_at: expiry ? Date.parse(expiry.expiresAt) : null },
        await this.readSights(),
      ),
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

  private async readSights(): Promise<Sights> {
    const sights = await readSights(this.database.db);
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

import type { JsonObject } from '@backstage/types';
import type { OpenShiftPool } from '@slipway/plugin-cluster-common/internal';
import type { ComputeRef } from '../../../connectors/google';
import type { Role } from './layout';

/** In the order of an install. One step makes the rows of one stage. */
export const stages = [
  'nat',
  'load-balancers',
  'dns',
  'firewall',
  'accounts',
  'image',
  'bootstrap',
  'control-plane',
  'workers',
  'ingress',
] as const;

export type Stage = (typeof stages)[number];

export type Collection =
  | 'addresses'
  | 'backendServices'
  | 'disks'
  | 'firewalls'
  | 'forwardingRules'
  | 'healthChecks'
  | 'httpHealthChecks'
  | 'images'
  | 'instanceGroups'
  | 'instances'
  | 'routers'
  | 'targetPools';

interface BaseRow {
  /** What is `found` is not in the table, and whoever found it has made sure that it may go. */
  stage: Stage | 'found';
  project: string;
  name: string;
  /** Made before this row, and removed after it. */
  needs: Row[];
  /** What an approver should know of it besides its kind and name. */
  detail?: string;
}

export interface ComputeRow extends BaseRow {
  kind: 'compute';
  collection: Collection;
  /** Such as `projects/p/global/firewalls/name`, which is also how other resources refer to it. */
  path: string;
  /** Less the name and the mark, and what only the installer can supply. */
  body: JsonObject;
  /** Of an instance. */
  machine?: {
    role: Role;
    zone: string;
    pool: OpenShiftPool;
    address?: ComputeRow;
    bucket?: BucketRow;
  };
}

/** Instances' place in a target pool or an instance group. */
export interface MembersRow extends BaseRow {
  kind: 'members';
  holder: ComputeRow;
  instances: ComputeRow[];
}

/** An instance group's place in a backend service that was made without it. */
export interface BackendRow extends BaseRow {
  kind: 'backend';
  service: ComputeRow;
  group: ComputeRow;
}

export interface ZoneRow extends BaseRow {
  kind: 'zone';
  dnsName: string;
  network: string;
}

/** An A record, whose `name` ends in a dot. */
export interface RecordRow extends BaseRow {
  kind: 'record';
  zone: string;
  ttl: number;
  address: ComputeRow;
}

export interface AccountRow extends BaseRow {
  kind: 'account';
  displayName: string;
}

/** All that the cluster adds to one IAM policy, in one write. */
export interface GrantsRow extends BaseRow {
  kind: 'grants';
  /** The path of the subnet whose policy it is. Otherwise it is the project's. */
  subnet?: string;
  grants: { account: AccountRow; roles: string[] }[];
}

/** Holds the bootstrap machine's Ignition file. */
export interface BucketRow extends BaseRow {
  kind: 'bucket';
}

export type Row =
  | ComputeRow
  | MembersRow
  | BackendRow
  | ZoneRow
  | RecordRow
  | AccountRow
  | GrantsRow
  | BucketRow;

export function isIn(
  ...collections: Collection[]
): (row: Row) => row is ComputeRow {
  return (row): row is ComputeRow =>
    row.kind === 'compute' && collections.includes(row.collection);
}

export function refOf<Kind extends ComputeRef['collection'] = Collection>(
  path: string,
): ComputeRef<Kind> {
  const [, project, scope, place] = path.split('/');
  const [collection, name] = path.split('/').slice(-2);
  return {
    project,
    ...(scope === 'regions' && { region: place }),
    ...(scope === 'zones' && { zone: place }),
    collection: collection as Kind,
    name,
  };
}

export function foundAt(path: string): ComputeRow {
  const { project, collection, name } = refOf(path);
  const row = { project, collection, name, path, body: {}, needs: [] };
  return { kind: 'compute', stage: 'found', ...row };
}

export function lastPartOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

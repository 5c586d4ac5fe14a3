import { groupBy } from 'lodash';
import type { Collection, Row } from './rows';

export const nouns: Record<Collection, string> = {
  addresses: 'address',
  backendServices: 'backend service',
  disks: 'disk',
  firewalls: 'firewall rule',
  forwardingRules: 'forwarding rule',
  healthChecks: 'health check',
  httpHealthChecks: 'HTTP health check',
  images: 'image',
  instanceGroups: 'instance group',
  instances: 'instance',
  routers: 'router',
  targetPools: 'target pool',
};

const otherNouns: Record<Exclude<Row['kind'], 'compute'>, string> = {
  members: 'members of',
  backend: 'bootstrap backend of',
  zone: 'private DNS zone',
  record: 'DNS record',
  account: 'service account',
  grants: 'roles on',
  bucket: 'bucket',
};

/** Such as "firewall rule lab-x7k2p-api". */
export function titleOf(row: Row): string {
  const noun =
    row.kind === 'compute' ? nouns[row.collection] : otherNouns[row.kind];
  return `${noun} ${row.name}`;
}

export interface ListedResource {
  title: string;
  /** For a firewall rule, its ports, sources and targets. */
  detail?: string;
  /** It is removed once the control plane is up. */
  isTemporary: boolean;
}

/** For a plan, by project. */
export function listByProject(rows: Row[]): Record<string, ListedResource[]> {
  const resources = rows.filter(
    ({ kind }) => kind !== 'members' && kind !== 'backend',
  );
  return Object.fromEntries(
    Object.entries(groupBy(resources, 'project')).map(([project, own]) => [
      project,
      own.map(row => ({
        title: titleOf(row),
        ...(row.detail && { detail: row.detail }),
        isTemporary: row.stage === 'bootstrap',
      })),
    ]),
  );
}

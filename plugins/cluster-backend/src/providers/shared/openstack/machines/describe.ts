import type { Fact } from '@slipway/plugin-cluster-common';
import type { Machines } from '@slipway/plugin-cluster-common/internal';
import { compact, sumBy } from 'lodash';
import type { Flavor } from '../../../../connectors/openstack';
import { listOf } from '../../suggest';
import { gibOf, withNameOrId } from './layout';

export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The pools and the existing servers. */
export function machineFacts(
  { pools = [], servers = [] }: Machines,
  flavors: Flavor[] = [],
): Fact[] {
  const facts = pools.map(pool => {
    const [flavor] = withNameOrId(flavors, pool.flavor);
    const size = flavor
      ? ` (${countOf(flavor.vcpus, 'CPU')}, ${gibOf(flavor.ram)} GiB)`
      : '';
    const parts = [
      `${countOf(pool.count, 'server')} of ${pool.flavor}${size}`,
      pool.image,
      pool.diskGiB && `${pool.diskGiB} GiB volume`,
      pool.zone && `in ${pool.zone}`,
      `as ${pool.roles.join(' and ')}`,
    ];
    return { label: `Pool ${pool.name}`, value: compact(parts).join(', ') };
  });
  const named = servers.map(
    ({ name, roles }) => `${name} (${roles.join(' and ')})`,
  );
  return named.length > 0
    ? [...facts, { label: 'Existing servers', value: listOf(named) }]
    : facts;
}

/** What a delete takes away, and what it leaves. */
export function describeRemoval({
  pools = [],
  servers = [],
}: Machines): string {
  const made = sumBy(pools, 'count');
  return compact([
    made &&
      `Deletes the ${countOf(made, 'server')} that Slipway made, with disks, ports and floating IPs.`,
    servers.length &&
      `Leaves the servers that were there before: ${listOf(servers.map(({ name }) => name))}.`,
  ]).join(' ');
}

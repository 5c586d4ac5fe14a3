import type { Finding } from '@slipway/plugin-cluster-common';
import { sumBy } from 'lodash';
import type {
  Flavor,
  OpenStackClient,
} from '../../../../../connectors/openstack';
import { error, info } from '../../../findings';

export interface Additions {
  /** One for each new server. */
  flavors: (Flavor | undefined)[];
  ports: number;
  floatingIps: number;
  securityGroups: number;
}

type Line = [
  what: string,
  needed: number,
  usage?: { limit: number; used: number; reserved?: number },
];

/** What a change removes is not set against it, since that goes last. */
export async function checkQuota(
  { nova, neutron }: OpenStackClient,
  { flavors, ports, floatingIps, securityGroups }: Additions,
): Promise<Finding[]> {
  if (flavors.length === 0) return [];
  const [compute, network] = await Promise.all([
    nova.limits(),
    neutron.quota(),
  ]);
  const lines: Line[] = [
    [
      'servers',
      flavors.length,
      compute && {
        limit: compute.maxTotalInstances,
        used: compute.totalInstancesUsed,
      },
    ],
    [
      'CPUs',
      sumBy(flavors, flavor => flavor?.vcpus ?? 0),
      compute && { limit: compute.maxTotalCores, used: compute.totalCoresUsed },
    ],
    [
      'MiB of memory',
      sumBy(flavors, flavor => flavor?.ram ?? 0),
      compute && { limit: compute.maxTotalRAMSize, used: compute.totalRAMUsed },
    ],
    ['ports', ports, network?.port],
    ['floating IPs', floatingIps, network?.floatingip],
    ['security groups', securityGroups, network?.security_group],
  ];
  const needed = lines.filter(([, count]) => count > 0);

  const findings = needed.flatMap(([what, count, usage]) => {
    if (!usage || usage.limit < 0) return [];
    const left = Math.max(usage.limit - usage.used - (usage.reserved ?? 0), 0);
    return count > left
      ? error(
          'quota-exceeded',
          'machines.pools',
          `The project's quota has room for ${left} more ${what} of ${usage.limit}, and this needs ${count}. Ask for less, or have the quota raised.`,
        )
      : [];
  });
  const hidden = needed.filter(([, , usage]) => !usage).map(([what]) => what);
  if (hidden.length > 0) {
    findings.push(
      info(
        'quota-unknown',
        'machines.pools',
        `The cloud does not show its quota of: ${hidden.join(', ')}.`,
      ),
    );
  }
  return findings;
}

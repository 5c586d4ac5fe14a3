import { networkOf, subnetOf } from '../layout';
import { lastPartOf } from '../rows';
import type { Table } from './Table';

export function nat(table: Table, subnets: string[]): void {
  if (subnets.length === 0) return;
  const { layout } = table;
  const gateways = subnets.map(subnet => {
    const role = subnet === subnetOf(layout, 'master') ? 'master' : 'worker';
    const suffix = `${role}-nat-ip`;
    const address = table.compute('addresses', suffix, {}, { isInHost: true });
    return { name: `${layout.infraId}-nat-${role}`, subnet, address };
  });
  table.compute(
    'routers',
    'router',
    {
      network: networkOf(layout),
      nats: gateways.map(({ name, subnet, address }) => ({
        name,
        natIpAllocateOption: 'MANUAL_ONLY',
        natIps: [address.path],
        sourceSubnetworkIpRangesToNat: 'LIST_OF_SUBNETWORKS',
        subnetworks: [{ name: subnet, sourceIpRangesToNat: ['ALL_IP_RANGES'] }],
        // Later clusters share the address. A fixed 7168 ports a master would serve nine machines.
        enableDynamicPortAllocation: true,
        enableEndpointIndependentMapping: false,
        minPortsPerVm: 128,
        maxPortsPerVm: 8192,
      })),
    },
    {
      isInHost: true,
      needs: gateways.map(({ address }) => address),
      detail: `NAT for every machine in ${subnets.map(lastPartOf).join(' and ')}`,
    },
  );
}

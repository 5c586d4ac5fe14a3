import { networkOf, subnetOf } from '../layout';
import type { ComputeRow } from '../rows';
import type { Table } from './Table';

type Purpose = 'api' | 'ingress';

interface Check {
  port: number;
  requestPath: string;
}

export function group(table: Table, name: string, zone: string): ComputeRow {
  // An empty group has no network, and a backend service takes none without.
  const body = { network: networkOf(table.layout) };
  return table.compute('instanceGroups', `${name}-ig`, body, { zone });
}

export function internalBalancer(
  table: Table,
  purpose: Purpose,
  addressName: string,
  groups: ComputeRow[],
  front: { ports: string[]; check: Check & { type: 'HTTP' | 'HTTPS' } },
): { address: ComputeRow; service: ComputeRow } {
  const name = `${purpose}-internal`;
  const network = networkOf(table.layout);
  const role = purpose === 'api' ? 'master' : 'worker';
  const subnetwork = subnetOf(table.layout, role);
  const { type, ...probe } = front.check;

  const address = table.compute(
    'addresses',
    addressName,
    { addressType: 'INTERNAL', subnetwork },
    { detail: 'internal' },
  );
  const check = table.compute('healthChecks', `${name}-health-check`, {
    type,
    [type === 'HTTP' ? 'httpHealthCheck' : 'httpsHealthCheck']: probe,
  });
  const service = table.compute(
    'backendServices',
    name,
    {
      loadBalancingScheme: 'INTERNAL',
      protocol: 'TCP',
      timeoutSec: 120,
      network,
      healthChecks: [check.path],
      backends: groups.map(({ path }) => backendOf(path)),
    },
    { needs: [check, ...groups] },
  );
  table.compute(
    'forwardingRules',
    `${name}-forwarding-rule`,
    {
      loadBalancingScheme: 'INTERNAL',
      IPProtocol: 'TCP',
      IPAddress: address.path,
      ports: front.ports,
      backendService: service.path,
      network,
      subnetwork,
    },
    {
      needs: [address, service],
      detail: `internal, tcp ${front.ports.join(', ')}`,
    },
  );
  return { address, service };
}

export function publicBalancer(
  table: Table,
  purpose: Purpose,
  addressName: string,
  { portRange, check: probe }: { portRange: string; check: Check },
): { address: ComputeRow; pool: ComputeRow } {
  const address = table.compute(
    'addresses',
    addressName,
    {},
    { detail: 'public' },
  );
  const check = table.compute(
    'httpHealthChecks',
    `${purpose}-http-health-check`,
    { ...probe },
  );
  const pool = table.compute(
    'targetPools',
    `${purpose}-target-pool`,
    { healthChecks: [check.path] },
    { needs: [check] },
  );
  table.compute(
    'forwardingRules',
    `${purpose}-forwarding-rule`,
    {
      IPProtocol: 'TCP',
      IPAddress: address.path,
      portRange,
      target: pool.path,
    },
    { needs: [address, pool], detail: `public, tcp ${portRange}` },
  );
  return { address, pool };
}

export function backendOf(path: string): {
  group: string;
  balancingMode: string;
} {
  return { group: path, balancingMode: 'CONNECTION' };
}

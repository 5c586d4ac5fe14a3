import { uniq } from 'lodash';
import {
  hasInternalIngress,
  machinesOf,
  networkOf,
  subnetsOf,
  type Layout,
} from '../layout';
import type { ComputeRow, Row } from '../rows';
import { accounts } from './accounts';
import { firewallRules } from './firewall';
import { group, internalBalancer, publicBalancer } from './loadBalancers';
import { instance } from './machines';
import { nat } from './nat';
import { Table } from './Table';

/**
 * Every resource of a cluster, with what it needs. Creation, the plan's list,
 * quota, permissions and teardown all follow from it.
 *
 * @param withoutNat - The paths of the subnets that no NAT covers yet.
 */
export function rowsOf(layout: Layout, withoutNat = subnetsOf(layout)): Row[] {
  const { infraId, projectID, networkProjectID, publicZone } = layout;
  const isPublic = layout.publish === 'External';
  const domain = `${layout.name}.${layout.baseDomain}.`;
  const masterMachines = machinesOf(layout, 'master');

  let table = new Table(layout, 'nat');
  nat(table, withoutNat);

  table = table.at('load-balancers');
  const masterGroups = uniq(masterMachines.map(({ zone }) => zone)).map(zone =>
    group(table, `master-${zone}`, zone),
  );
  const api = internalBalancer(table, 'api', 'cluster-ip', masterGroups, {
    ports: ['6443', '22623'],
    check: { type: 'HTTPS', port: 6443, requestPath: '/readyz' },
  });
  const publicApi = isPublic
    ? publicBalancer(table, 'api', 'cluster-public-ip', {
        portRange: '6443',
        check: { port: 6080, requestPath: '/readyz' },
      })
    : undefined;

  table = table.at('dns');
  const privateZone = table.add({
    kind: 'zone',
    project: networkProjectID,
    name: `${infraId}-private-zone`,
    dnsName: domain,
    network: networkOf(layout),
    needs: [],
    detail: `${domain} for the network ${layout.network}`,
  });
  const record = (
    zone: { project: string; name: string },
    host: string,
    address: ComputeRow,
  ): Row =>
    table.add({
      kind: 'record',
      project: zone.project,
      zone: zone.name,
      name: `${host}.${domain}`,
      ttl: host === '*.apps' ? 300 : 60,
      address,
      needs: zone === privateZone ? [privateZone, address] : [address],
      detail: `in ${zone.name}, to ${address.name}`,
    });
  record(privateZone, 'api', api.address);
  const apiInt = record(privateZone, 'api-int', api.address);
  if (publicApi && publicZone) record(publicZone, 'api', publicApi.address);

  const firewall = firewallRules(table);
  const identities = accounts(table.at('accounts'));
  const image = table.at('image').compute('images', 'rhcos-image', {});
  // No machine outlives these, nor the cluster's claim on the NAT, which is a firewall rule.
  const ground = [image, apiInt, ...firewall, ...identities.grants];

  table = table.at('bootstrap');
  const { zone } = masterMachines[0];
  const bucket = table.add({
    kind: 'bucket',
    project: projectID,
    name: `${infraId}-bootstrap-ignition`,
    needs: [],
  });
  const bootstrap = instance(
    table,
    { name: `${infraId}-bootstrap`, zone, role: 'bootstrap' },
    {
      image,
      needs: ground,
      bucket,
      // It serves SSH alone: the API comes through the load balancer.
      address:
        isPublic && layout.sourceRanges.ssh.length > 0
          ? table.compute('addresses', 'bootstrap-public-ip', {})
          : undefined,
    },
  );
  const bootstrapGroup = group(table, 'bootstrap', zone);
  table.members(bootstrapGroup, [bootstrap]);
  table.add({
    kind: 'backend',
    project: projectID,
    name: api.service.name,
    service: api.service,
    group: bootstrapGroup,
    needs: [api.service, bootstrapGroup],
  });
  if (publicApi) table.members(publicApi.pool, [bootstrap]);

  const fill = (groups: ComputeRow[], instances: ComputeRow[]): void => {
    for (const each of groups) {
      table.members(
        each,
        instances.filter(({ machine }) =>
          each.path.includes(`/zones/${machine?.zone}/`),
        ),
      );
    }
  };

  table = table.at('control-plane');
  const masters = masterMachines.map(machine =>
    instance(table, machine, {
      image,
      needs: ground,
      account: identities.master,
    }),
  );
  fill(masterGroups, masters);
  if (publicApi) table.members(publicApi.pool, masters);

  table = table.at('workers');
  const workers = machinesOf(layout, 'worker').map(machine =>
    instance(table, machine, {
      image,
      needs: ground,
      account: identities.worker,
    }),
  );

  table = table.at('ingress');
  const check = { port: 1936, requestPath: '/healthz/ready' };
  let apps: ComputeRow | undefined;
  if (hasInternalIngress(layout)) {
    const groups = uniq(layout.workers.zones).map(each =>
      group(table, `worker-${each}`, each),
    );
    fill(groups, workers);
    apps = internalBalancer(table, 'ingress', 'ingress-ip', groups, {
      ports: ['80', '443'],
      check: { type: 'HTTP', ...check },
    }).address;
  }
  if (isPublic) {
    const { pool, address } = publicBalancer(
      table,
      'ingress',
      'ingress-public-ip',
      { portRange: '80-443', check },
    );
    table.members(pool, workers);
    if (publicZone) record(publicZone, '*.apps', address);
    apps ??= address;
  }
  if (apps) record(privateZone, '*.apps', apps);

  return table.rows;
}

import { ConflictError } from '@backstage/errors';
import ipaddr from 'ipaddr.js';
import { compact, differenceBy, uniqBy } from 'lodash';
import {
  isRefusal,
  type OpenStackClient,
  type Rule,
  type SecurityGroup,
  type Subnet,
} from '../../../../../connectors/openstack';
import type { StepContext } from '../../../../provider';
import { addressOn } from '../Holdings';
import type { Layout } from '../layout';
import { descriptionFor, isInLedger, isTagged, ledgerKinds } from '../tags';

type Ports = [first: number, last: number];

const ssh: Ports = [22, 22];
const kubernetesApi: Ports = [6443, 6443];
const nodePorts: Ports = [30000, 32767];

export async function subnetOf(
  { neutron }: OpenStackClient,
  { machines }: Layout,
): Promise<Subnet> {
  const subnets = await neutron.subnets();
  const subnet = subnets.find(({ id }) => id === machines.subnet);
  if (subnet) return subnet;
  throw new ConflictError(`The subnet ${machines.subnet} is gone.`);
}

export async function ownGroups(
  { neutron }: OpenStackClient,
  step: StepContext,
): Promise<SecurityGroup[]> {
  const ledger = await step.readLedger();
  return (await neutron.securityGroups()).filter(
    group =>
      isTagged(group, step.clusterId) ||
      isInLedger(ledger, ledgerKinds.securityGroup, group.id),
  );
}

/** Makes the cluster's group, and brings its rules up to date. Rules that others added stay. */
export async function ensureSecurityGroup(
  cloud: OpenStackClient,
  step: StepContext,
  layout: Layout,
): Promise<SecurityGroup> {
  const description = descriptionFor(step.clusterId);
  let [group] = await ownGroups(cloud, step);
  if (!group) {
    // Some tools look a group up by its name.
    const name = `${layout.cluster}-${step.clusterId.slice(0, 8)}`;
    await step.log(`Making the security group ${name}.`);
    group = await cloud.neutron.createSecurityGroup({ name, description });
  }
  await step.record({ kind: ledgerKinds.securityGroup, id: group.id });

  const wanted = await wantedRules(cloud, layout, group);
  for (const rule of differenceBy(wanted, group.security_group_rules, words)) {
    await step.log(`Admitting ${words(rule)}.`);
    try {
      await cloud.neutron.createRule({
        ...rule,
        security_group_id: group.id,
        description,
      });
    } catch (failure) {
      // Neutron knows more ways to write one rule. A full quota is a 409 too.
      const isThere =
        isRefusal(failure, 409) && failure.message.includes('already exists');
      if (!isThere) throw failure;
    }
  }
  // A server that is leaving keeps its rule, which has no protocol, until it has left.
  const leaving = group.security_group_rules.filter(rule => !rule.protocol);
  await removeRulesExcept(cloud, step, group, [...wanted, ...leaving]);
  return group;
}

export async function removeSurplusRules(
  cloud: OpenStackClient,
  step: StepContext,
  layout: Layout,
): Promise<void> {
  for (const group of await ownGroups(cloud, step)) {
    const wanted = await wantedRules(cloud, layout, group);
    await removeRulesExcept(cloud, step, group, wanted);
  }
}

async function removeRulesExcept(
  { neutron }: OpenStackClient,
  step: StepContext,
  group: SecurityGroup,
  kept: Rule[],
): Promise<void> {
  const own = group.security_group_rules.filter(rule =>
    isTagged(rule, step.clusterId),
  );
  for (const rule of differenceBy(own, kept, words)) {
    await step.log(`No longer admitting ${words(rule)}.`);
    await neutron.delete('security-group-rules', rule.id);
  }
}

async function wantedRules(
  cloud: OpenStackClient,
  layout: Layout,
  group: SecurityGroup,
): Promise<Rule[]> {
  const subnet = await subnetOf(cloud, layout);
  const existing = new Set(layout.machines.servers?.map(({ id }) => id));
  const ports = existing.size > 0 ? await cloud.neutron.ports() : [];
  // Existing servers are never changed, and so are not in the group.
  const members = compact(
    ports
      .filter(port => existing.has(port.device_id))
      .map(port => addressOn(subnet.id, port)),
  );
  const rules = [
    {
      direction: 'ingress',
      ethertype: from(subnet.cidr).ethertype,
      remote_group_id: group.id,
    },
    ...members.map(ip => from(`${ip}/${ipaddr.IPv4.isValid(ip) ? 32 : 128}`)),
    // Load balancers sit on the subnet.
    from(subnet.cidr, nodePorts),
    from(subnet.cidr, nodePorts, 'udp'),
    ...cloud.access.sshFrom.map(range => from(range, ssh)),
    ...cloud.access.apiFrom.map(range => from(range, kubernetesApi)),
  ];
  return uniqBy(rules, words);
}

function from(range: string, ports?: Ports, protocol = 'tcp'): Rule {
  const [address, bits] = ipaddr.parseCIDR(range);
  const ethertype = address.kind() === 'ipv4' ? 'IPv4' : 'IPv6';
  const network = ipaddr[ethertype].networkAddressFromCIDR(range);
  return {
    direction: 'ingress',
    ethertype,
    remote_ip_prefix: `${network}/${bits}`,
    ...(ports && {
      protocol,
      port_range_min: ports[0],
      port_range_max: ports[1],
    }),
  };
}

/** The same for two rules that admit the same. */
function words(rule: Rule): string {
  const { port_range_min: first, port_range_max: last } = rule;
  const traffic = rule.protocol
    ? `${rule.protocol} ${first === last ? first : `${first}-${last}`}`
    : `all ${rule.ethertype} traffic`;
  const peer = rule.remote_group_id
    ? `the group ${rule.remote_group_id}`
    : (rule.remote_ip_prefix ?? 'anywhere');
  return `${traffic} ${rule.direction === 'ingress' ? 'from' : 'to'} ${peer}`;
}

import { networkOf, subnetsOf, tagOf, type Layout, type Role } from '../layout';
import type { ComputeRow, Stage } from '../rows';
import type { Table } from './Table';

/** Where Google's health checks come from. */
const probes = [
  '35.191.0.0/16',
  '130.211.0.0/22',
  '209.85.152.0/22',
  '209.85.204.0/22',
];
const masters: Role[] = ['master'];
const workers: Role[] = ['worker'];
const nodes: Role[] = ['master', 'worker'];
const nodePorts = ['9000-9999', '30000-32767'];

interface Rule {
  name: string;
  stage?: Stage;
  /** Ports by protocol. */
  allow: Record<string, string[]>;
  ranges?: string[];
  from?: Role[];
  to: Role[];
}

function rulesOf({ sourceRanges, machineNetworks }: Layout): Rule[] {
  // prettier-ignore
  return [
    { name: 'api', allow: { tcp: ['6443'] }, ranges: sourceRanges.api, to: masters },
    { name: 'health-checks', allow: { tcp: ['6080', '6443', '22624'] }, ranges: probes, to: masters },
    { name: 'etcd', allow: { tcp: ['2379-2380'] }, from: masters, to: masters },
    { name: 'control-plane', allow: { tcp: ['6443', '10257', '10259', '22623'] }, from: nodes, to: masters },
    { name: 'internal-network', allow: { icmp: [], tcp: ['22'] }, ranges: machineNetworks, to: nodes },
    { name: 'internal-cluster', allow: { udp: ['500', '4500', '4789', '6081', ...nodePorts], tcp: ['10250', ...nodePorts], esp: [] }, from: nodes, to: nodes },
    { name: 'bootstrap-in-ssh', stage: 'bootstrap', allow: { tcp: ['22'] }, ranges: sourceRanges.ssh, to: ['bootstrap'] },
    { name: 'ingress-health-checks', stage: 'ingress', allow: { tcp: ['1936'] }, ranges: probes, to: workers },
    { name: 'ingress-router', stage: 'ingress', allow: { tcp: ['80', '443'] }, ranges: sourceRanges.ingress, from: nodes, to: workers },
  ];
}

/** Returns those that machines cannot do without. */
export function firewallRules(table: Table): ComputeRow[] {
  const { layout } = table;
  const tagsOf = (roles: Role[]): string[] =>
    roles.map(role => tagOf(layout, role));

  const rows = rulesOf(layout).flatMap(rule => {
    const { name, stage = 'firewall', allow, ranges = [], from = [] } = rule;
    // To Google, a rule without a source is open to everyone.
    if (ranges.length + from.length === 0) return [];
    const allowed = Object.entries(allow);
    const what = allowed.map(([protocol, ports]) =>
      `${protocol} ${ports.join(', ')}`.trim(),
    );
    const sources = [...ranges, ...tagsOf(from)];
    return table.at(stage).compute(
      'firewalls',
      name,
      {
        // Tells other clusters' teardowns that this one needs the subnets' NAT.
        description: `In ${subnetsOf(layout).join(' ')}`,
        network: networkOf(layout),
        direction: 'INGRESS',
        allowed: allowed.map(([IPProtocol, ports]) => ({
          IPProtocol,
          ...(ports.length > 0 && { ports }),
        })),
        ...(ranges.length > 0 && { sourceRanges: ranges }),
        ...(from.length > 0 && { sourceTags: tagsOf(from) }),
        targetTags: tagsOf(rule.to),
      },
      {
        isInHost: true,
        detail: `${what.join('; ')} from ${sources.join(', ')} to ${tagsOf(rule.to).join(', ')}`,
      },
    );
  });
  return rows.filter(({ stage }) => stage === 'firewall');
}

import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { get, isEmpty, uniq } from 'lodash';
import { error, formatPath, info, warning } from '../../shared/findings';
import { errorAt, toJson, type SourceNode } from '../../shared/sourceTree';
import { suggest } from '../../shared/suggest';
import { fieldsOf, filledText, take } from './keys';
import type { Removals } from './Removals';

const mostNodes = 500;
const roles = ['controlplane', 'etcd', 'worker'];
const sshKeys = /^(user|port|ssh_\w+)$/;

/** `nodes` as the `servers` of `machines`. Their addresses are OpenStack's to give. */
export function readNodes(
  nodes: SourceNode | undefined,
  findings: Finding[],
  removals: Removals,
): JsonObject {
  if (!nodes) return {};
  if (nodes.kind !== 'list') {
    filledText(nodes);
    throw errorAt(nodes.line, 'nodes must be a list. Start each with "- ".');
  }
  if (nodes.items.length > mostNodes) {
    throw errorAt(nodes.line, `A cluster has at most ${mostNodes} servers.`);
  }
  const servers = nodes.items.map((node, index) =>
    readNode(
      node,
      formatPath(['machines', 'servers', index]),
      findings,
      removals,
    ),
  );
  return servers.length > 0 ? { servers } : {};
}

function readNode(
  node: SourceNode,
  path: string,
  findings: Finding[],
  removals: Removals,
): JsonObject {
  filledText(node);
  const fields = fieldsOf(node, 'A node');
  const address = filledText(take(fields, 'address'));
  const name = filledText(take(fields, 'hostname_override'));
  take(fields, 'internal_address');
  if (!name && !address) {
    throw errorAt(
      node.line,
      'This node has no hostname_override and no address.',
    );
  }
  if (!name) {
    findings.push(
      warning(
        'hostname-override-missing',
        `${path}.name`,
        `Line ${node.line}: Without hostname_override this node is named ${address}, and the cloud provider finds it only by its instance's name. Give that name.`,
      ),
    );
  }

  const given = rolesOf(take(fields, 'role') ?? take(fields, 'roles'));
  const unknown = given.find(role => !roles.includes(role));
  if (unknown !== undefined || given.length === 0) {
    const cause = unknown
      ? `There is no role "${unknown.slice(0, 40)}".`
      : 'This node has no role.';
    findings.push(
      error(
        'role-invalid',
        `${path}.roles`,
        `Line ${node.line}: ${cause} ${suggest(unknown === 'master' ? 'controlplane' : unknown, roles)}`,
      ),
    );
  }

  for (const [key, value] of fields) {
    if (value.kind !== 'scalar' && isEmpty(toJson(value))) continue;
    removals.add(
      sshKeys.test(key) ? 'ssh-settings-removed' : 'node-settings-left-out',
      `nodes[].${key}`,
    );
  }
  return { name: name ?? address, roles: given };
}

function rolesOf(node: SourceNode | undefined): string[] {
  const items = node?.kind === 'list' ? node.items : [node];
  return uniq(
    items
      .flatMap(item => filledText(item)?.split(',') ?? [])
      .map(role => role.toLowerCase().replace(/[-_ ]/g, ''))
      .filter(Boolean),
  );
}

/** No file names the nodes' subnet, but it is nearly always that of the load balancers. */
export function withSubnet(
  machines: JsonObject,
  groups: JsonObject,
  findings: Finding[],
): JsonObject | undefined {
  const subnet: unknown = get(groups, ['load_balancer', 'subnet-id']);
  if (typeof subnet !== 'string')
    return isEmpty(machines) ? undefined : machines;
  findings.push(
    info(
      'subnet-assumed',
      'machines.subnet',
      "The machines are taken to be on the load balancers' subnet. Change it if they are not.",
    ),
  );
  return { subnet, ...machines };
}

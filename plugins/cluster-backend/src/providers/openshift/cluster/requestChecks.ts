import { isEqual, without } from 'lodash';
import type { WorkloadNode } from '../../shared/workload';
import { objectionToServing } from '../../shared/workload/servingChecks';
import type { Request } from '../../shared/workload/servingRequests';
import type { SigningRequest } from '../../shared/workload/signingRequest';
import { hostNamesOf, type Machine, nodeOf } from './machines';

const bootstrapper = {
  username:
    'system:serviceaccount:openshift-machine-config-operator:node-bootstrapper',
  groups: [
    'system:authenticated',
    'system:serviceaccounts',
    'system:serviceaccounts:openshift-machine-config-operator',
  ],
};

/** Google's clock and the cluster's may differ. */
const skewMs = 10_000;
const joinWithinMs = 2 * 60 * 60_000;

function msUntilFiled({ metadata }: Request, { createdAt }: Machine): number {
  return Date.parse(metadata.creationTimestamp ?? '') - Date.parse(createdAt);
}

export function isFiledBefore(request: Request, machine: Machine): boolean {
  return msUntilFiled(request, machine) < -skewMs;
}

/**
 * Why a new machine may not have its first client certificate. Any machine with
 * the Ignition file can ask in any name, so the time and the Nodes count too.
 */
export function objectionToJoining(
  request: Request,
  parsed: SigningRequest,
  machine: Machine,
  nodes: WorkloadNode[],
): string | undefined {
  const { spec } = request;
  if (
    spec.username !== bootstrapper.username ||
    !isEqual([...spec.groups].sort(), bootstrapper.groups)
  ) {
    return 'it does not come from the node bootstrapper';
  }
  const uses = without(spec.usages, 'key encipherment').sort();
  if (!isEqual(uses, ['client auth', 'digital signature'])) {
    return "its usages are not a client's";
  }
  if (!parsed.isSigned) return 'its signature is wrong';
  if (!isEqual(parsed.organizations, ['system:nodes'])) {
    return "its subject is not a node's";
  }
  if (parsed.altNames.length > 0) return 'it asks for alternative names';
  if (nodeOf(machine, nodes)) return 'the machine is a Node already';
  if (isFiledBefore(request, machine)) {
    return 'it was filed before the machine was made';
  }
  return msUntilFiled(request, machine) <= joinWithinMs
    ? undefined
    : 'it was filed more than two hours after the machine was made';
}

/** Why a machine may not have a serving certificate, first or renewed. */
export async function objectionToServingOn(
  { spec }: Request,
  machine: Machine,
  nodes: WorkloadNode[],
): Promise<string | undefined> {
  const node = nodeOf(machine, nodes);
  if (!node) return 'the machine is not a Node';
  const { project, zone, name, addresses } = machine;
  // The cloud controller sets it some time after the Node appears.
  if (
    node.providerId &&
    node.providerId !== `gce://${project}/${zone}/${name}`
  ) {
    return 'its Node belongs to another machine';
  }
  const host = {
    name: node.name,
    aliases: hostNamesOf(machine),
    addresses,
    reserved: [],
  };
  // Google says whose an address is, so what other Nodes claim does not count.
  return objectionToServing(spec, host, [node]);
}

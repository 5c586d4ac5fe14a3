import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import type { WorkloadNode } from '../../shared/workload';
import {
  approve,
  collection,
  isPending,
  type Request,
  requestSchema,
} from '../../shared/workload/servingRequests';
import { readSigningRequest } from '../../shared/workload/signingRequest';
import { hostNamesOf, type Machine } from './machines';
import {
  isFiledBefore,
  objectionToJoining,
  objectionToServingOn,
} from './requestChecks';

const signers = {
  client: 'kubernetes.io/kube-apiserver-client-kubelet',
  serving: 'kubernetes.io/kubelet-serving',
};

export interface LeftPending {
  request: string;
  /** The one that it names, if that is one of Slipway's. */
  machine?: string;
  kind: keyof typeof signers;
  reason: string;
}

export interface Round {
  leftPending: LeftPending[];
  /** The machines whose serving request is approved, and not yet cleared away. */
  serving: Set<string>;
}

interface Cluster {
  machines: Machine[];
  nodes: WorkloadNode[];
  readOnly?: boolean;
  /** Called just before each approval. */
  log?: (message: string) => Promise<void>;
}

/** Approves the kubelets' requests that pass every check. It denies none. */
export async function approveNodeRequests(
  api: UntrustedApi,
  { machines, nodes, readOnly, log }: Cluster,
): Promise<Round> {
  const byUser = new Map<string, Machine>(
    machines.flatMap(machine =>
      hostNamesOf(machine).map(name => [`system:node:${name}`, machine]),
    ),
  );

  async function examine(
    request: Request,
  ): Promise<{ machine?: Machine; objection?: string }> {
    const foreign = { objection: 'it names no machine that Slipway made' };
    if (request.spec.signerName === signers.serving) {
      const machine = byUser.get(request.spec.username);
      if (!machine) return foreign;
      const objection = await objectionToServingOn(request, machine, nodes);
      return { machine, objection };
    }
    const parsed = await readSigningRequest(request.spec.request);
    if (!parsed) return { objection: 'it cannot be read' };
    const machine = byUser.get(parsed.commonNames[0]);
    if (!machine || parsed.commonNames.length > 1) return foreign;
    const objection = objectionToJoining(request, parsed, machine, nodes);
    return { machine, objection };
  }

  const requests = await api.list(collection, requestSchema);
  const serving = new Set(
    requests.filter(isApprovedServing).flatMap(request => {
      const machine = byUser.get(request.spec.username);
      // An earlier machine may have had the same name.
      return machine && !isFiledBefore(request, machine) ? machine.name : [];
    }),
  );
  const leftPending: LeftPending[] = [];
  for (const request of requests.filter(isForSlipway)) {
    const { name } = request.metadata;
    const { machine, objection } = await examine(request);
    const kind =
      request.spec.signerName === signers.client ? 'client' : 'serving';
    if (objection || readOnly) {
      const reason = objection ?? 'the target is read-only';
      leftPending.push({ request: name, machine: machine?.name, kind, reason });
      continue;
    }
    await log?.(`Approving ${machine?.name}'s ${kind} certificate (${name}).`);
    await approve(api, request);
  }
  return { leftPending, serving };
}

/** The cluster itself approves a Node's renewal of its client certificate. */
function isForSlipway(request: Request): boolean {
  const { signerName, username } = request.spec;
  return (
    isPending(request) &&
    (signerName === signers.serving ||
      (signerName === signers.client && !username.startsWith('system:node:')))
  );
}

function isApprovedServing({ spec, status }: Request): boolean {
  return (
    spec.signerName === signers.serving &&
    (status?.conditions ?? []).some(({ type }) => type === 'Approved')
  );
}

import { sortBy } from 'lodash';
import { z } from 'zod';
import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import type { WorkloadNode } from './nodes';
import { type KnownHost, objectionToServing, userOf } from './servingChecks';

/** A known host whose newest request stays pending. */
export interface Unapproved {
  host: string;
  reason: string;
}

export const collection =
  '/apis/certificates.k8s.io/v1/certificatesigningrequests';
const signerName = 'kubernetes.io/kubelet-serving';

/** Loose, since an approval sends the whole object back. */
export const requestSchema = z.looseObject({
  metadata: z.looseObject({
    name: z.string(),
    creationTimestamp: z.string().nullish(),
  }),
  spec: z.looseObject({
    signerName: z.string(),
    request: z.string(),
    username: z.string().default(''),
    groups: z.array(z.string()).default([]),
    usages: z.array(z.string()).default([]),
  }),
  status: z
    .object({
      conditions: z.array(z.looseObject({ type: z.string() })).nullish(),
    })
    .optional(),
});

export type Request = z.infer<typeof requestSchema>;

/**
 * Approves the newest request of each known host for a serving certificate,
 * first or renewed, if it passes every check. It denies nothing: others'
 * requests are for whoever else approves them.
 */
export async function approveServingRequests(
  api: UntrustedApi,
  cluster: { hosts: KnownHost[]; nodes: WorkloadNode[]; readOnly: boolean },
): Promise<Unapproved[]> {
  const requests = await api.list(collection, requestSchema, {
    fieldSelector: `spec.signerName=${signerName}`,
  });
  // A kubelet waits for one request at a time, and files another after a while.
  const newest = new Map(
    sortBy(
      requests.filter(({ spec }) => spec.signerName === signerName),
      ({ metadata }) => metadata.creationTimestamp,
      isPending,
    ).map(request => [request.spec.username, request]),
  );

  const unapproved: Unapproved[] = [];
  for (const host of cluster.hosts) {
    const request = newest.get(userOf(host));
    if (!request || !isPending(request)) continue;
    const reason = cluster.readOnly
      ? 'the target is read-only'
      : await objectionToServing(request.spec, host, cluster.nodes);
    if (reason) unapproved.push({ host: host.name, reason });
    else await approve(api, request);
  }
  return unapproved;
}

export function isPending({ status }: Request): boolean {
  return !status?.conditions?.some(({ type }) =>
    ['Approved', 'Denied', 'Failed'].includes(type),
  );
}

/** The resource version makes sure that what is approved is what was checked. */
export async function approve(
  api: UntrustedApi,
  request: Request,
  message = "The request is a known host's, for its own name and addresses.",
): Promise<void> {
  const approval = {
    type: 'Approved',
    status: 'True',
    reason: 'SlipwayApproved',
    message,
  };
  await api.write({
    method: 'PUT',
    path: `${collection}/${encodeURIComponent(request.metadata.name)}/approval`,
    body: {
      ...request,
      apiVersion: 'certificates.k8s.io/v1',
      kind: 'CertificateSigningRequest',
      status: { conditions: [...(request.status?.conditions ?? []), approval] },
    },
    expected: [404, 409],
  });
}

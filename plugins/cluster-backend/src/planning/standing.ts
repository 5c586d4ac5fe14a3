import type {
  Caller,
  Finding,
  PlanRequest,
} from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import type { TargetSettings } from '../config/readSettings';
import { isNameTaken } from '../inventory/claims';
import { type ClusterRow, formatClusterRef } from '../inventory/clusterRow';
import { objectionToAdopting, objectionToChanging } from '../inventory/rights';
import type { Grants } from '../permissions/Grants';
import { error, findingsFromZod } from '../providers/shared/findings';
import { dnsLabelSchema } from '../providers/shared/names';
import { findOpenRequestId } from '../requests/requestStore';

export function openRequestFinding(id: string): Finding {
  return error(
    'request-open',
    'name',
    `Request ${id} for this cluster is still open. Wait for it, cancel it, or replace it with this one.`,
  );
}

export async function checkNoOpenRequest(
  db: Knex,
  request: PlanRequest,
): Promise<Finding[]> {
  const openId = await findOpenRequestId(db, request);
  return openId && openId !== request.replaces
    ? [openRequestFinding(openId)]
    : [];
}

export async function checkNewName(
  db: Knex,
  request: PlanRequest,
): Promise<Finding[]> {
  const result = dnsLabelSchema.safeParse(request.name);
  if (!result.success) {
    return findingsFromZod(result.error, ['name']);
  }
  return (await isNameTaken(db, request))
    ? [
        error(
          'cluster-exists',
          'name',
          `The cluster ${formatClusterRef(request)} exists. Choose another name.`,
        ),
      ]
    : [];
}

/** Whether the caller may ask this of a cluster that should already be there. */
export function checkStanding(
  request: PlanRequest,
  cluster: ClusterRow | undefined,
  caller: Caller,
): Finding[] {
  if (!cluster) {
    return [
      error(
        'cluster-unknown',
        'name',
        `There is no cluster ${formatClusterRef(request)}.`,
      ),
    ];
  }
  const objection =
    request.operation === 'adopt'
      ? objectionToAdopting(cluster)
      : objectionToChanging(cluster, caller);
  return objection ? [objection] : [];
}

export function checkPermitted(
  { name, provider }: TargetSettings,
  owners: string[],
  grants: Grants<'read' | 'request'>,
): Finding[] {
  const subject = { target: name, provider: provider.declaration.id, owners };
  // Nobody files what they could not then read.
  const objection =
    grants.objection('request', subject) ?? grants.objection('read', subject);
  return objection ? [error('not-permitted', '', objection.message)] : [];
}

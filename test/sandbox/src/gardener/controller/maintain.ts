import { ApiException } from '@kubernetes/client-node';
import { omit } from 'lodash';
import { timestamp } from '../../kubernetes/objects';
import { operationAnnotation, type Maintenance, type Shoot } from '../types';
import type { GardenClient } from './GardenClient';
import { maintained } from './maintenance';

function withOperation(shoot: Shoot, operation?: string): Shoot {
  const annotations = {
    ...omit(shoot.metadata.annotations, operationAnnotation),
    ...(operation && { [operationAnnotation]: operation }),
  };
  return { ...shoot, metadata: { ...shoot.metadata, annotations } };
}

async function refusalOf(
  shoot: Shoot,
  client: GardenClient,
): Promise<Maintenance | undefined> {
  try {
    await client.replace(shoot, 'All');
    return undefined;
  } catch (error) {
    if (!(error instanceof ApiException && [403, 422].includes(error.code)))
      throw error;
    return {
      description: 'Maintenance failed',
      triggeredTime: timestamp(),
      state: 'Failed',
      failureReason: `Updates to the Shoot failed to be applied: ${JSON.parse(error.body).message}`,
    };
  }
}

/** Runs maintenance in Gardener's order: a dry run, the report, and then the new spec with a request to reconcile. */
export async function maintain(
  shoot: Shoot,
  client: GardenClient,
): Promise<Shoot> {
  const { spec, report } = maintained(
    shoot,
    await client.profileOf(shoot),
    await client.successorBindingOf(shoot),
  );
  const refusal = await refusalOf({ ...shoot, spec }, client);
  const lastMaintenance = refusal ?? report;
  const reported = lastMaintenance
    ? await client.writeStatus(shoot, { ...shoot.status, lastMaintenance })
    : shoot;
  if (refusal) return client.replace(withOperation(reported));
  const failed = shoot.status?.lastOperation?.state === 'Failed';
  return client.replace(
    withOperation({ ...reported, spec }, failed ? undefined : 'reconcile'),
  );
}

import { operationSchema } from '@slipway/plugin-cluster-common';
import {
  certnameOf,
  type PuppetHost,
  type PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';
import { unionBy } from 'lodash';
import { z } from 'zod';
import { deliverySchema } from '../../connectors/git';
import type { ClusterSecrets, Made, ManagedCluster } from '../records';

const hostKind = 'puppet-host';

/** Says that somebody else built the cluster, and holds its CAs. */
export const adoptionEntry: Made = { kind: 'puppet-adoption', id: 'adopted' };

export function isAdopted(made: Made[]): boolean {
  return made.some(({ kind }) => kind === adoptionEntry.kind);
}

/** Claims a host, from just before its data is pushed until that data is gone. */
export function hostEntry(host: PuppetHost): Made {
  return {
    kind: hostKind,
    id: `${host.role} ${host.name} ${certnameOf(host)}`,
  };
}

/** They can be more than the approved spec has, while a change runs or after one was cancelled. */
export function claimedHosts(made: Made[]): PuppetHost[] {
  return made
    .filter(({ kind }) => kind === hostKind)
    .map(({ id }): PuppetHost => {
      const [role, name, certname] = id.split(' ');
      return {
        name,
        role: role === 'server' ? role : 'node',
        ...(certname !== name && { certname }),
      };
    });
}

/** The approved ones and, while a request runs, those that it has claimed. A claim can outlast its host's removal. */
export function hostsOf(
  { hosts }: PuppetSpec,
  { made, isIdle }: Pick<ManagedCluster, 'made' | 'isIdle'>,
): PuppetHost[] {
  return isIdle ? hosts : unionBy(hosts, claimedHosts(made), 'name');
}

/** Says that a host has left with the bootstrap token that is still in use. */
export const exposedTokenEntry: Made = { kind: 'puppet-token', id: 'exposed' };

export const pushSecret = 'last-push';

const pushSchema = deliverySchema.extend({
  operation: operationSchema,
  stepId: z.string(),
});

/** A cluster's newest commit, which may still await its review. */
export type Push = z.infer<typeof pushSchema>;

export async function lastPushOf(
  secrets: Pick<ClusterSecrets, 'get'>,
): Promise<Push | undefined> {
  const stored = await secrets.get(pushSecret);
  return stored ? pushSchema.parse(JSON.parse(stored)) : undefined;
}

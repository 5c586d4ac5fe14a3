import type { StepContext } from '../../provider';
import type { Made } from '../../records';
import { holderAmong, ledgerKinds } from '../../shared/openstack/machines';
import type { Site } from '../Site';

/** By server id, the name of another cluster that has it. */
export async function heldByOthers(
  site: Site,
  { clusterId }: StepContext,
): Promise<Map<string, string>> {
  const holderOf = holderAmong(
    (await site.records.list()).filter(({ id }) => id !== clusterId),
  );
  return new Map(
    (await site.cloud.nova.servers()).flatMap(server => {
      const holder = holderOf(server);
      return holder ? [[server.id, holder.name] as const] : [];
    }),
  );
}

/** A retry is not planned again, and another cluster may have taken a server since. */
export async function refuseTaken(
  site: Site,
  step: StepContext,
  servers: { name: string; id?: string }[],
): Promise<void> {
  const holders = await heldByOthers(site, step);
  for (const { name, id } of servers) {
    const holder = id && holders.get(id);
    if (holder) {
      throw new Error(
        `The server ${name} belongs to the cluster ${holder} by now.`,
      );
    }
  }
}

/** In the ledger before RKE touches it, since a failed change leaves no trace in the approved spec. */
export function joinedMark(id: string): Made {
  return { kind: ledgerKinds.joinedServer, id };
}

export function joinedIds(ledger: Made[]): string[] {
  return ledger
    .filter(({ kind }) => kind === ledgerKinds.joinedServer)
    .map(({ id }) => id);
}

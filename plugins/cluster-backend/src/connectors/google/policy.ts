import type { Caller } from './Caller';
import { isRefusal } from './errors';

export interface Binding {
  role?: string | null;
  members?: string[] | null;
  condition?: object;
}

export interface Policy {
  version?: number | null;
  etag?: string | null;
  bindings?: Binding[];
}

/** Gives all the bindings that the policy is to have, or nothing to leave it. May be asked several times. */
export type PolicyEdit = (live: Binding[]) => Promise<Binding[] | undefined>;

/** Writes under the etag that it read, and as version 3, without which others' conditions are lost. */
export function changePolicy(
  caller: Caller,
  edit: PolicyEdit,
  store: {
    read(): Promise<Policy>;
    write(policy: Policy): Promise<unknown>;
  },
): Promise<void> {
  return caller.repeatWhile(
    failure => isRefusal(failure, 409, 412) || namesUnseenAccount(failure),
    async () => {
      const live = await store.read();
      const edited = await edit(live.bindings ?? []);
      if (!edited) return;
      const bindings = edited.filter(({ members }) => members?.length);
      await store.write({ ...live, version: 3, bindings });
    },
  );
}

function namesUnseenAccount(failure: unknown): boolean {
  return (
    isRefusal(failure, 400) &&
    /service account .* does not exist/i.test(failure.message)
  );
}

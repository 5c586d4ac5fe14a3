import type { iam_v1 as v1 } from '@googleapis/iam/build/v1.js';
import type { Call, Caller } from './Caller';
import { isRefusal, unlessRefused } from './errors';
import { libraries } from './libraries';

export type ServiceAccount = v1.Schema$ServiceAccount;

export interface AccountRef {
  project: string;
  /** What stands before the `@`. */
  name: string;
}

export function emailOf({ project, name }: AccountRef): string {
  return `${name}@${project}.iam.gserviceaccount.com`;
}

/** Service accounts. */
export class Iam {
  constructor(private readonly caller: Caller) {}

  get(ref: AccountRef): Promise<ServiceAccount | undefined> {
    return unlessRefused(this.#read(ref), 404);
  }

  /**
   * Resolves once the account can be read, which may take a minute. One of
   * that name may have been there unseen, so check the description that comes back.
   */
  async create(
    ref: AccountRef,
    serviceAccount: Pick<ServiceAccount, 'displayName' | 'description'>,
  ): Promise<ServiceAccount> {
    const { serviceAccounts } = libraries.iam().projects;
    const requestBody = { accountId: ref.name, serviceAccount };
    const creation = this.caller.send(callOf(ref, 'create', 'write'), options =>
      serviceAccounts.create(
        { name: `projects/${ref.project}`, requestBody },
        options,
      ),
    );
    await unlessRefused(creation, 409);
    return this.caller.repeatWhile(
      failure => isRefusal(failure, 404),
      () => this.#read(ref),
    );
  }

  async delete(ref: AccountRef): Promise<void> {
    const { serviceAccounts } = libraries.iam().projects;
    const deletion = this.caller.send(callOf(ref, 'delete', 'write'), options =>
      serviceAccounts.delete({ name: nameOf(ref) }, options),
    );
    await unlessRefused(deletion, 404);
  }

  async #read(ref: AccountRef): Promise<ServiceAccount> {
    const { serviceAccounts } = libraries.iam().projects;
    return this.caller.send(callOf(ref, 'read', 'read'), options =>
      serviceAccounts.get({ name: nameOf(ref) }, options),
    );
  }
}

function nameOf(ref: AccountRef): string {
  return `projects/${ref.project}/serviceAccounts/${emailOf(ref)}`;
}

function callOf(ref: AccountRef, verb: string, kind: Call['kind']): Call {
  const what = `${verb} the service account ${ref.name}`;
  return { api: 'iam', project: ref.project, what, kind };
}

import { NotAllowedError } from '@backstage/errors';
import type { MethodOptions } from 'googleapis-common';
import { setTimeout as sleep } from 'node:timers/promises';
import { backOffMs, retryPassingFaults } from '../retry';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { Accounts } from './Accounts';
import { type Api, type GoogleConfig, originOf } from './config';
import { explain, isRefusal } from './errors';

export interface Call {
  api: Api;
  /** Decides which account signs in. */
  project: string;
  /** Such as "read the zone public". */
  what: string;
  /** A `create` is a write that Google cannot tell from its own repeat. */
  kind: 'read' | 'write' | 'create';
  timeoutMs?: number;
}

type Send<Data> = (options: MethodOptions) => Promise<{ data: Data }>;

const defaultTimeoutMs = 30_000;
const retrying = { retries: 5, firstMs: 50, longestMs: 10_000 };
const polling = { firstMs: 25, longestMs: 3000 };
const pollPatienceMs = 30 * 60_000;
/** A new service account can take a minute or more to be known everywhere. */
const conflictPatienceMs = 3 * 60_000;

/** What every call to Google shares: who signs in, where it goes, and how it fails. */
export class Caller {
  constructor(
    readonly config: GoogleConfig,
    readonly accounts: Accounts,
    readonly readOnly: boolean,
    private readonly signal?: AbortSignal,
  ) {}

  /**
   * Repeats a call after a passing fault. A step makes dozens of calls, so
   * under a rate limit it would never get through if it began again each time.
   */
  async send<Data>(call: Call, send: Send<Data>): Promise<Data> {
    if (this.readOnly && call.kind !== 'read') {
      throw new NotAllowedError('This target is read-only.');
    }
    let earlierFault: TargetUnavailableError | undefined;
    try {
      return await retryPassingFaults(() => this.#sendOnce(call, send), {
        ...retrying,
        patienceMs: defaultTimeoutMs,
        signal: this.signal,
        onRetry: async fault => {
          earlierFault = fault;
        },
      });
    } catch (failure) {
      // The earlier try may have landed, so the step has to look again.
      const isUnclear = call.kind === 'create' && isRefusal(failure, 409, 412);
      throw (isUnclear && earlierFault) || failure;
    }
  }

  /** A page may be empty and still have a successor. */
  async pages<Page extends { nextPageToken?: string | null }>(
    call: Omit<Call, 'kind'>,
    send: (
      pageToken: string | undefined,
      options: MethodOptions,
    ) => Promise<{ data: Page }>,
  ): Promise<Page[]> {
    const pages: Page[] = [];
    do {
      const token = pages.at(-1)?.nextPageToken ?? undefined;
      pages.push(
        await this.send({ ...call, kind: 'read' }, options =>
          send(token, options),
        ),
      );
    } while (pages.at(-1)?.nextPageToken);
    return pages;
  }

  /** Asks until something that Google does in the background is done. */
  async poll<State>(
    what: string,
    first: State,
    isDone: (state: State) => boolean,
    ask: () => Promise<State>,
  ): Promise<State> {
    const giveUpAt = performance.now() + pollPatienceMs;
    let state = first;
    for (let round = 0; !isDone(state); round++) {
      if (performance.now() > giveUpAt) {
        throw new TargetUnavailableError(`Google has yet to ${what}.`);
      }
      // Growing slowly keeps the time lost a small share of the time waited.
      if (round > 0) await this.#pause(round / 3);
      state = await ask();
    }
    return state;
  }

  /** Does a read, change and write again while somebody else's write gets in between. */
  async repeatWhile<Result>(
    isPassing: (failure: unknown) => boolean,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const giveUpAt = performance.now() + conflictPatienceMs;
    for (let round = 0; ; round++) {
      try {
        return await work();
      } catch (failure) {
        if (!isPassing(failure) || performance.now() > giveUpAt) throw failure;
        await this.#pause(round);
      }
    }
  }

  #pause(round: number): Promise<void> {
    return sleep(backOffMs(round, polling), undefined, { signal: this.signal });
  }

  async #sendOnce<Data>(call: Call, send: Send<Data>): Promise<Data> {
    const { api, project, what, timeoutMs = defaultTimeoutMs } = call;
    const origin = originOf(this.config, api);
    const fail =
      (doing: string, whom: string) =>
      (thrown: unknown): never => {
        this.signal?.throwIfAborted();
        throw explain(thrown, doing, whom);
      };
    const client = this.accounts.clientFor(project);
    const headers = await client
      .getRequestHeaders()
      .catch(fail('sign in', "Google's sign-in service"));
    const timeout = AbortSignal.timeout(timeoutMs);
    const { data } = await send({
      headers,
      rootUrl: `${origin}/`,
      retry: false,
      redirect: 'manual',
      fetchImplementation: fetch,
      signal: this.signal ? AbortSignal.any([this.signal, timeout]) : timeout,
    }).catch(fail(`${what} in project ${project}`, `Google at ${origin}`));
    // Such as a proxy's sign-in page, which would read as an empty list.
    if (call.kind === 'read' && typeof data !== 'object') {
      throw new TargetUnavailableError(
        `${origin} does not answer as Google does.`,
      );
    }
    return data;
  }
}

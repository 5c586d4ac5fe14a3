import { NotAllowedError } from '@backstage/errors';
import { TargetUnavailableError } from '../TargetUnavailableError';
import { Clone } from './Clone';
import { type GitConfig, parseAddress } from './config';
import {
  type Delivery,
  describeCommit,
  findCommit,
  hasLanded,
} from './delivery';
import {
  type Authorship,
  changeIdOf,
  type CommitRef,
  keyOf,
  messageOf,
} from './message';
import { Remote } from './Remote';
import { Snapshot } from './Snapshot';
import { type FileChanges, writeCommit } from './writeCommit';

export interface CommitRequest extends Authorship {
  /** Called again, with the new head, whenever somebody else pushes first. */
  change: (head: Snapshot) => Promise<FileChanges>;
  /** What a refusal must not show. A hook may quote any line, old or new, of the files that change. */
  secrets?: (head: Snapshot) => Promise<string[]>;
  /** Called just before each push, which it can prevent by throwing. */
  log?: (message: string) => Promise<void>;
  signal?: AbortSignal;
}

const maxRaces = 8;

/**
 * One branch of a remote repository. Network and sign-in faults are a
 * `TargetUnavailableError`. Safe for concurrent calls, and across replicas.
 */
export class GitRepository {
  /** The same for two configs that name the same branch, however they sign in. */
  readonly place: string;
  /** Such as "main of https://git.example/model.git". */
  readonly description: string;
  readonly #config: GitConfig;
  readonly #readOnly: boolean;
  readonly #clone = new Clone();
  readonly #remote: Remote;
  #fetches: Promise<unknown> = Promise.resolve();
  #commits: Promise<unknown> = Promise.resolve();
  #nextHead?: Promise<Snapshot>;
  #last?: { head: Snapshot; fetchedAt: number };

  /** Calls nobody. Throws if the config names a file that cannot be read. */
  constructor(config: GitConfig, { readOnly }: { readOnly: boolean }) {
    this.place = `${parseAddress(config.url)?.place}#${config.branch}`;
    this.description = `${config.branch} of ${config.url}`;
    this.#config = config;
    this.#readOnly = readOnly;
    this.#remote = new Remote(this.#clone, config);
  }

  /** The base branch as it is now, or as it was at most `maxAgeMs` ago. */
  async head({ maxAgeMs = 0 } = {}): Promise<Snapshot> {
    if (this.#last && performance.now() - this.#last.fetchedAt < maxAgeMs) {
      return this.#last.head;
    }
    // Callers share a fetch that has yet to start. One under way may be too old.
    this.#nextHead ??= this.#inTurn(async () => {
      this.#nextHead = undefined;
      const fetchedAt = performance.now();
      const commit = await this.#remote.fetch(this.#config.branch);
      const head =
        commit === this.#last?.head.commit
          ? this.#last.head
          : await Snapshot.of(this.#clone, commit);
      this.#last = { head, fetchedAt };
      return head;
    });
    return this.#nextHead;
  }

  /** Sends nothing. A branch's protection shows only in a real push. */
  async missingRights(): Promise<string[]> {
    const { commit } = await this.head();
    if (this.#readOnly) return [];
    try {
      const ref = `refs/heads/${this.#config.branch}`;
      await this.#remote.push(commit, ref, { dryRun: true });
      return [];
    } catch (failure) {
      if (failure instanceof TargetUnavailableError && failure.needsOperator) {
        return [`push to ${this.#config.url}`];
      }
      throw failure;
    }
  }

  /**
   * Commits and pushes once for a request, or for each `part` of it: a repeat
   * finds the earlier commit. Resolves to nothing if the base branch needs no change.
   */
  async commit(request: CommitRequest): Promise<Delivery | undefined> {
    if (this.#readOnly) throw new NotAllowedError('This target is read-only.');
    if (!/^\w[\w-]*(\.\w[\w-]*)?$/.test(keyOf(request))) {
      throw new Error(
        'A request id and its part must be fit for a branch name.',
      );
    }
    // In turn, or a burst of requests would mostly race each other.
    const delivery = this.#commits.then(() => this.#deliver(request));
    this.#commits = delivery.catch(() => {});
    return delivery;
  }

  /** Whether the change has reached the base branch, be it merged, rebased or squashed. */
  async holds(delivery: Delivery, head?: Snapshot): Promise<boolean> {
    return hasLanded(this.#clone, head ?? (await this.head()), delivery);
  }

  /** For a push whose answer was lost: whether a commit of the base branch names the request, or that part of it. */
  async hasCommitOf(
    requestId: string,
    head: Snapshot,
    part?: string,
  ): Promise<boolean> {
    const key = keyOf({ requestId, part });
    return Boolean(await findCommit(this.#clone, head.commit, key));
  }

  async #deliver(request: CommitRequest): Promise<Delivery | undefined> {
    const { change, log, signal } = request;
    const { push, author } = this.#config;
    const { ref, review } = this.#destinationOf(keyOf(request));
    const message = messageOf(request, { withChangeId: push === 'gerrit' });

    let refused: { on: string; reason: string } | undefined;
    for (let races = 0; races < maxRaces; races++) {
      signal?.throwIfAborted();
      const head = await this.head();
      const earlier = await this.#findEarlier(head, request);
      if (earlier) return earlier;
      // Servers word a lost race in many ways, but only after one has the branch moved.
      if (refused && (push !== 'direct' || refused.on === head.commit)) {
        throw this.#refusal(ref, refused.reason);
      }
      const commit = await writeCommit(this.#clone, head, {
        changes: await change(head),
        message,
        author,
      });
      if (!commit) return undefined;

      const secrets = await request.secrets?.(head);
      await log?.(
        `Pushing ${commit.slice(0, 8)} to ${review ?? this.description}.`,
      );
      const reason = await this.#remote.push(commit, ref, { signal, secrets });
      if (!reason || (push === 'gerrit' && /no (new )?changes/.test(reason))) {
        const delivery = await describeCommit(this.#clone, commit, request);
        return { ...delivery, ...(review && { review }) };
      }
      refused = { on: head.commit, reason };
    }
    throw new TargetUnavailableError(
      `Others pushed to ${this.description} first, ${maxRaces} times in a row.`,
    );
  }

  /** Gerrit cannot be asked through Git, and itself knows a repeat by its Change-Id. */
  async #findEarlier(
    head: Snapshot,
    ref: CommitRef,
  ): Promise<Delivery | undefined> {
    const key = keyOf(ref);
    const merged = await findCommit(this.#clone, head.commit, key);
    if (merged) return describeCommit(this.#clone, merged, ref);

    const branch = reviewBranchOf(key);
    if (this.#config.push !== 'review' || !(await this.#remote.has(branch))) {
      return undefined;
    }
    const tip = await this.#inTurn(() => this.#remote.fetch(branch));
    const proposed = await findCommit(this.#clone, tip, key);
    if (!proposed) return undefined;
    const delivery = await describeCommit(this.#clone, proposed, ref);
    return { ...delivery, review: this.#destinationOf(key).review };
  }

  #destinationOf(key: string): { ref: string; review?: string } {
    const { push, branch } = this.#config;
    const own = reviewBranchOf(key);
    return {
      direct: { ref: `refs/heads/${branch}` },
      review: { ref: `refs/heads/${own}`, review: `the branch ${own}` },
      gerrit: {
        ref: `refs/for/${branch}`,
        review: `the Gerrit change ${changeIdOf(key)}`,
      },
    }[push];
  }

  #refusal(ref: string, reason: string): Error {
    const { url, push } = this.#config;
    // Somebody else is in the middle of a push.
    if (/\.lock'|but expected|failed to lock|lock.failure/i.test(reason)) {
      return new TargetUnavailableError(`${url} is busy: ${reason}`);
    }
    const advice =
      push === 'direct'
        ? 'If the branch is protected, set the target\'s "git.push" to "review" or "gerrit".'
        : 'Check the account\'s rights, and the target\'s "git.push" and "git.author".';
    return new NotAllowedError(
      `${url} refused the push to ${ref}, and nothing was changed. ${advice} It said: ${reason}`,
    );
  }

  #inTurn<Result>(fetch: () => Promise<Result>): Promise<Result> {
    const result = this.#fetches.then(fetch);
    this.#fetches = result.catch(() => {});
    return result;
  }
}

function reviewBranchOf(key: string): string {
  return `slipway/${key}`;
}

import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type { Outlook } from '@slipway/plugin-cluster-common';
import { memoize } from 'lodash';
import pLimit from 'p-limit';
import type { Database } from '../database/Database';
import { observationOf } from '../inventory/clusterRow';
import type { Targets } from '../targets/Targets';
import { findClusterRunning } from './overviewStore';

export type SupportAnswer = Outlook['support'] | 'pending';

interface Question {
  target: string;
  version: string;
}

interface Entry {
  support?: Outlook['support'];
  awaitsFirstAnswer: boolean;
  askAgainAt: number;
}

const freshMs = 15 * 60_000;
const retryMs = 60_000;

/** What each target last said of each version's support. Nobody waits for a target. */
export class SupportCache {
  private readonly entries = new Map<string, Entry>();
  /** One question at a time for each target, so that a slow one holds up only its own. */
  private readonly queueOf = memoize((_target: string) => pLimit(1));

  constructor(
    private readonly deps: {
      database: Database;
      logger: LoggerService;
      targets: Targets;
    },
  ) {}

  /** Asks an observed target in the background, if the answer is lacking or old. */
  read({ target, version }: Question, isObserved: boolean): SupportAnswer {
    const key = `${target}/${version}`;
    const entry = this.entries.get(key) ?? {
      awaitsFirstAnswer: true,
      askAgainAt: 0,
    };
    this.entries.set(key, entry);
    if (isObserved && entry.askAgainAt <= Date.now()) {
      entry.askAgainAt = Infinity;
      this.queueOf(target)(() => this.refresh(entry, { target, version }));
    }
    return isObserved && entry.awaitsFirstAnswer ? 'pending' : entry.support;
  }

  private async refresh(entry: Entry, question: Question): Promise<void> {
    try {
      entry.support = await this.ask(question);
      entry.askAgainAt = Date.now() + (entry.support ? freshMs : retryMs);
    } catch (error) {
      this.deps.logger.warn(
        `The target ${question.target} did not say whether it supports ${question.version}`,
        toError(error),
      );
      entry.askAgainAt = Date.now() + retryMs;
    }
    entry.awaitsFirstAnswer = false;
  }

  /** One cluster stands for all of the target's that run the version. */
  private async ask(question: Question): Promise<Outlook['support']> {
    const { database, targets } = this.deps;
    const row = await findClusterRunning(database.db, question);
    const observation = row && observationOf(row);
    const outlook =
      observation &&
      (await targets.get(question.target).connection.outlook(observation));
    return outlook?.support;
  }
}

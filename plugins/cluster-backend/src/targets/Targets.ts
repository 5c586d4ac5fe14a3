import { NotAllowedError, NotFoundError, toError } from '@backstage/errors';
import type { TargetSettings } from '../config/readSettings';
import { retryPassingFaults } from '../connectors/retry';
import type { Connection } from '../providers/provider';
import type { TargetRecords } from '../providers/records';

export interface ConnectedTarget extends TargetSettings {
  connection: Connection;
}

/** Somebody may be waiting at a form. The patience allows for one time-out. */
const briefly = {
  retries: 2,
  firstMs: 400,
  longestMs: 3000,
  patienceMs: 30_000,
};

function withRetries(connection: Connection): Connection {
  return {
    ...connection,
    plan: input => retryPassingFaults(() => connection.plan(input), briefly),
    options: () => retryPassingFaults(() => connection.options(), briefly),
  };
}

function connect(
  settings: TargetSettings,
  records: TargetRecords,
): ConnectedTarget {
  const { name, provider, providerConfig, readOnly, allow } = settings;
  try {
    return {
      ...settings,
      connection: withRetries(
        provider.connect(providerConfig, {
          readOnly,
          allowedServers: allow.servers,
          records,
        }),
      ),
    };
  } catch (error) {
    throw new Error(
      `Invalid config at cluster.targets.${name}: ${toError(error).message}`,
    );
  }
}

/** The configured targets, each bound to its provider. */
export class Targets {
  readonly all: readonly ConnectedTarget[];

  constructor(
    settings: TargetSettings[],
    recordsOf: (target: string) => TargetRecords,
  ) {
    this.all = settings.map(target => connect(target, recordsOf(target.name)));
    for (const target of this.all) {
      const first = this.all.find(
        other => other.connection.place === target.connection.place,
      )!;
      if (first !== target) {
        throw new Error(
          `Invalid config at cluster.targets.${target.name}: it names the same place as cluster.targets.${first.name}, so each cluster would be there twice.`,
        );
      }
    }
  }

  find(name: string): ConnectedTarget | undefined {
    return this.all.find(target => target.name === name);
  }

  get(name: string): ConnectedTarget {
    const target = this.find(name);
    if (!target) {
      const known = this.all.map(other => other.name).join(', ') || 'none';
      throw new NotFoundError(
        `There is no target "${name}". The targets are: ${known}.`,
      );
    }
    return target;
  }

  /** Checked before each run and step, since the config may have changed after the approval. */
  getWritable(name: string): ConnectedTarget {
    const target = this.get(name);
    if (target.readOnly) {
      throw new NotAllowedError(`The target ${name} is read-only.`);
    }
    return target;
  }
}

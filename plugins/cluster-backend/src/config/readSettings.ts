import { type Config, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import { z } from 'zod';
import { groupRefSchema } from '../identity/groupRef';
import type { Provider } from '../providers/provider';
import { findingsFromZod } from '../providers/shared/findings';
import { dnsLabelSchema } from '../providers/shared/names';

export interface Timing {
  leaseMs: number;
  pollMs: number;
  convergeMs: number;
  noticeMs: number;
}

export interface TargetSettings {
  name: string;
  title: string;
  provider: Provider;
  /** Of its discovered clusters. */
  owner: string;
  readOnly: boolean;
  sandbox: boolean;
  providerConfig: unknown;
}

export interface Settings {
  approvers: string[];
  targets: TargetSettings[];
  timing: Timing;
}

// A value that comes from an environment variable is text.
const flagSchema = z
  .union([z.boolean(), z.stringbool()], 'Expected true or false')
  .default(false);

const clusterSchema = z.strictObject({
  approvers: z
    .array(
      groupRefSchema,
      'Expected a list of groups, such as [group:default/platform]',
    )
    .min(1),
  targets: z.record(z.string(), z.unknown()).default({}),
  timing: z
    .partialRecord(z.enum(['lease', 'poll', 'converge', 'notice']), z.unknown())
    .optional(),
});

function parseKey<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  path: string[],
): Value {
  const result = schema.safeParse(value);
  if (!result.success) {
    // Backstage writes `targets.my-project`, where a finding would quote the key.
    const mistakes = findingsFromZod(result.error, path).map(
      finding =>
        `${finding.path.replace(/\["(.*?)"\]/g, '.$1')}: ${finding.message}`,
    );
    throw new Error(`Invalid config at ${mistakes.join('; ')}`);
  }
  return result.data;
}

function readTarget(
  name: string,
  value: unknown,
  context: { providers: Provider[]; defaultOwner: string },
): TargetSettings {
  const path = ['cluster', 'targets', name];
  const providers = new Map(
    context.providers.map(provider => [provider.declaration.id, provider]),
  );
  const commonSchema = z.looseObject({
    provider: z.enum([...providers.keys()]),
    title: z.string().default(name),
    owner: groupRefSchema.default(context.defaultOwner),
    readOnly: flagSchema,
    sandbox: flagSchema,
  });
  parseKey(dnsLabelSchema, name, path);
  const {
    provider: id,
    title,
    owner,
    readOnly,
    sandbox,
    ...own
  } = parseKey(commonSchema, value, path);
  const provider = providers.get(id)!;
  const providerConfig = parseKey(provider.configSchema, own, path);
  return { name, title, provider, owner, readOnly, sandbox, providerConfig };
}

function readDuration(config: Config, key: string, defaultMs: number): number {
  if (!config.has(key)) {
    return defaultMs;
  }
  const ms = durationToMilliseconds(readDurationFromConfig(config, { key }));
  return parseKey(
    z.number().positive('Expected a time above zero'),
    ms,
    key.split('.'),
  );
}

/** Throws at a mistake, with the key's path. */
export function readSettings(config: Config, providers: Provider[]): Settings {
  const { approvers, targets } = parseKey(
    clusterSchema,
    config.getOptional('cluster') ?? {},
    ['cluster'],
  );
  return {
    approvers,
    targets: Object.entries(targets).map(([name, value]) =>
      readTarget(name, value, { providers, defaultOwner: approvers[0] }),
    ),
    timing: {
      leaseMs: readDuration(config, 'cluster.timing.lease', 15_000),
      pollMs: readDuration(config, 'cluster.timing.poll', 1000),
      convergeMs: readDuration(config, 'cluster.timing.converge', 2 * 3600_000),
      noticeMs: readDuration(config, 'cluster.timing.notice', 72 * 3600_000),
    },
  };
}

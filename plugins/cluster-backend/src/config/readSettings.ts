import { type Config, readDurationFromConfig } from '@backstage/config';
import { durationToMilliseconds } from '@backstage/types';
import {
  type Environment,
  environmentSchema,
} from '@slipway/plugin-cluster-common';
import { omit } from 'lodash';
import { z } from 'zod';
import {
  type Budget,
  budgetSchema,
  currencySchema,
  type Prices,
  pricesSchema,
} from '../costs/costConfig';
import { groupRefSchema } from '../identity/groupRef';
import { type Keys, keysSchema } from '../keys/keysSchema';
import {
  type AllowList,
  allowListSchema,
  type RuleConfig,
  rulesSchema,
} from '../policy/ruleConfig';
import type { Provider } from '../providers/provider';
import { findingsFromZod } from '../providers/shared/findings';
import { dnsLabelSchema } from '../providers/shared/names';
import { type Templates, templatesSchema } from './templatesSchema';
import { countSchema, flagSchema } from './values';

export interface Timing {
  leaseMs: number;
  pollMs: number;
  convergeMs: number;
  noticeMs: number;
  answerMs: number;
  checkpointMs: number;
}

export interface TargetSettings {
  name: string;
  title: string;
  provider: Provider;
  /** Of its discovered clusters. */
  owner: string;
  readOnly: boolean;
  sandbox: boolean;
  /** What all of its clusters count as, unless a spec says production. */
  environment?: Environment;
  allow: AllowList;
  prices?: Prices;
  /** Targets with the same one are routed to each other. */
  network?: string;
  providerConfig: unknown;
}

export interface Settings {
  approvers: string[];
  emergencyGroup?: string;
  policy: Record<string, RuleConfig>;
  budgets: Budget[];
  currency: string;
  keys: Keys;
  maxRuns: number;
  maxRunsPerTarget: number;
  maxPlansPerMinute: number;
  targets: TargetSettings[];
  templates: Templates;
  timing: Timing;
}

const clusterSchema = z.strictObject({
  approvers: z
    .array(
      groupRefSchema,
      'Expected a list of groups, such as [group:default/platform]',
    )
    .min(1),
  emergencyGroup: groupRefSchema.optional(),
  policy: rulesSchema.default({}),
  budgets: z.array(budgetSchema).default([]),
  currency: currencySchema.default('EUR'),
  keys: keysSchema,
  maxRuns: countSchema.default(8),
  maxRunsPerTarget: countSchema.optional(),
  maxPlansPerMinute: countSchema.default(300),
  targets: z.record(z.string(), z.unknown()).default({}),
  templates: templatesSchema,
  timing: z
    .partialRecord(
      z.enum(['lease', 'poll', 'converge', 'notice', 'answer', 'checkpoint']),
      z.unknown(),
    )
    .optional(),
});

/** The catalog module reads it. */
const kubernetesPluginSchema = z
  .strictObject({
    authProvider: z.string().min(1),
    oidcTokenProvider: z.string().min(1).optional(),
  })
  .refine(
    ({ authProvider }) => authProvider !== 'serviceAccount',
    "Backstage's catalog locator ignores clusters that use serviceAccount",
  )
  .refine(
    each => each.authProvider !== 'oidc' || each.oidcTokenProvider,
    'Expected an oidcTokenProvider, such as okta',
  );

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
  const commonShape = {
    provider: z.enum([...providers.keys()]),
    title: z.string().default(name),
    owner: groupRefSchema.default(context.defaultOwner),
    readOnly: flagSchema,
    sandbox: flagSchema,
    environment: environmentSchema.optional(),
    allow: allowListSchema.prefault({}),
    prices: pricesSchema.optional(),
    network: z.string().trim().toLowerCase().min(1).optional(),
    kubernetesPlugin: kubernetesPluginSchema.optional(),
  };
  parseKey(dnsLabelSchema, name, path);
  const common = parseKey(z.object(commonShape), value, path);
  const provider = providers.get(common.provider)!;
  const own = omit(value as object, Object.keys(commonShape));
  const providerConfig = parseKey(provider.configSchema, own, path);
  return { ...common, name, provider, providerConfig };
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

/** A target that is stuck with its whole share leaves another just as many. */
function defaultShare(maxRuns: number, targets: TargetSettings[]): number {
  const isShared = targets.filter(({ readOnly }) => !readOnly).length > 1;
  return isShared ? Math.max(Math.floor(maxRuns / 2), 1) : maxRuns;
}

/** Throws at a mistake, with the key's path. */
export function readSettings(config: Config, providers: Provider[]): Settings {
  const { targets: named, ...plain } = parseKey(
    clusterSchema,
    config.getOptional('cluster') ?? {},
    ['cluster'],
  );
  const targets = Object.entries(named).map(([name, value]) =>
    readTarget(name, value, { providers, defaultOwner: plain.approvers[0] }),
  );
  return {
    ...plain,
    targets,
    maxRunsPerTarget:
      plain.maxRunsPerTarget ?? defaultShare(plain.maxRuns, targets),
    timing: {
      leaseMs: readDuration(config, 'cluster.timing.lease', 15_000),
      pollMs: readDuration(config, 'cluster.timing.poll', 1000),
      convergeMs: readDuration(config, 'cluster.timing.converge', 2 * 3600_000),
      noticeMs: readDuration(config, 'cluster.timing.notice', 72 * 3600_000),
      answerMs: readDuration(config, 'cluster.timing.answer', 168 * 3600_000),
      checkpointMs: readDuration(config, 'cluster.timing.checkpoint', 60_000),
    },
  };
}

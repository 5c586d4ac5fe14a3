import { InputError } from '@backstage/errors';
import {
  certnameOf,
  type PuppetHost,
} from '@slipway/plugin-cluster-common/internal';
import { posix } from 'node:path';
import { memoize } from 'lodash';
import { z } from 'zod';
import type { Snapshot } from '../../../connectors/git';
import { formatPath } from '../../shared/findings';
import { HieraFile } from './HieraFile';

const backendSchema = z.object({
  datadir: z.string().optional(),
  data_hash: z.string().optional(),
  lookup_key: z.string().optional(),
  data_dig: z.string().optional(),
  hiera3_backend: z.string().optional(),
  options: z.record(z.string(), z.unknown()).optional(),
});

const levelSchema = backendSchema.extend({
  name: z.string(),
  path: z.string().optional(),
  paths: z.array(z.string()).default([]),
  glob: z.string().optional(),
  globs: z.array(z.string()).default([]),
  mapped_paths: z.tuple([z.string(), z.string(), z.string()]).optional(),
});

const configSchema = z.object({
  defaults: backendSchema.default({}),
  hierarchy: z
    .array(levelSchema)
    .default([{ name: 'Common', path: 'common.yaml', paths: [], globs: [] }]),
});

const variables = /%\{\s*(?:::)?([^}]*?)\s*\}/g;
const certname = 'trusted.certname';

function spellingsOf(fact: string): string[] {
  const legacy = [fact, `facts.${fact}`];
  return [...legacy, `networking.${fact}`, `facts.networking.${fact}`];
}

const fqdnVariables = spellingsOf('fqdn');
const certnameVariables = [certname, 'facts.clientcert', 'clientcert'];
/** What the Puppet server sets, and no host can. */
const serversVariable = /^(trusted\.|server_facts\.|environment$)/;

/** One path or glob of one level. */
export interface Source {
  level: string;
  /** From the repository's root, with its variables. */
  pattern: string;
  backend: 'yaml' | 'eyaml' | 'json';
  hasPrivateKey: boolean;
  /** `certname` is trusted, and `fact` is the host's own word for its name. */
  perHost?: 'certname' | 'fact';
}

/** A file that a host's lookups read, or may read if its facts say so. */
export interface Reading {
  path: string;
  source: Source;
  isCertain: boolean;
}

const backends: Record<string, Source['backend'] | undefined> = {
  yaml_data: 'yaml',
  eyaml_lookup_key: 'eyaml',
  json_data: 'json',
};

/** The levels of the environment's hiera.yaml whose files are in the repository. */
export class Hierarchy {
  /** The highest first. */
  readonly sources: Source[];
  readonly #files: Set<string>;
  readonly #matching = memoize((glob: string): string[] =>
    [...this.#files].filter(
      path =>
        path.startsWith(glob.split(/[*?[{]/)[0]) &&
        posix.matchesGlob(path, glob),
    ),
  );

  static async read(head: Snapshot): Promise<Hierarchy> {
    const bytes = await head.read('hiera.yaml');
    if (!bytes) {
      throw new InputError(
        'The repository has no hiera.yaml. Add one of version 5, with a level for each host.',
      );
    }
    const { data } = HieraFile.decode('hiera.yaml', bytes);
    if (data.version !== 5) {
      throw new InputError(
        'hiera.yaml does not say "version: 5", the only version that Slipway reads.',
      );
    }
    const config = configSchema.safeParse(data);
    if (!config.success) {
      const [{ path, message }] = config.error.issues;
      throw new InputError(
        `hiera.yaml has a wrong ${formatPath(path)}. ${message}.`,
      );
    }
    const { defaults, hierarchy } = config.data;
    const files = head
      .list('', { recursive: true })
      ?.filter(({ kind }) => kind === 'file');
    return new Hierarchy(
      hierarchy.flatMap(level => sourcesOf(level, defaults)),
      files?.map(({ path }) => path) ?? [],
    );
  }

  private constructor(sources: Source[], files: string[]) {
    this.sources = sources;
    this.#files = new Set(files);
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  /** Every host's file in a source. */
  filesOf({ pattern }: Source): string[] {
    return this.#matching(pattern.replace(variables, '*'));
  }

  /** The files that are there, the highest first. */
  readingsOf(host: PuppetHost): Reading[] {
    return this.sources.flatMap(source => {
      const resolved = pathOf(source, host);
      const glob = resolved.replace(variables, '*');
      const paths = /[*?[{]/.test(glob) ? this.#matching(glob) : [glob];
      return paths
        .filter(path => this.has(path))
        .map(path => ({ path, source, isCertain: glob === resolved }));
    });
  }

  /** A source through which another host could read what is meant for one. */
  leakOf(path: string): Source | undefined {
    return this.sources.find(
      ({ pattern, perHost, backend }) =>
        perHost !== 'certname' &&
        (backend === 'eyaml' || !pattern.includes('%{')) &&
        posix.matchesGlob(path, pattern.replace(variables, '*')),
    );
  }

  /** A source that would decrypt the file for a host whose fact is "../nodes/cp1": Hiera puts a fact into a path as it is. */
  detourTo(path: string): Source | undefined {
    return this.sources.find(({ pattern, backend }) => {
      const fact = [...pattern.matchAll(variables)].findLast(
        ([, name]) => !serversVariable.test(name),
      );
      if (backend !== 'eyaml' || !fact) return false;
      const ending = pattern.slice(fact.index + fact[0].length);
      return posix.matchesGlob(path, `**/*${ending}`);
    });
  }
}

/** Variables other than the host's names stay. */
export function pathOf({ pattern }: Source, host: PuppetHost): string {
  return pattern.replace(variables, (whole, variable: string) => {
    if (certnameVariables.includes(variable)) return fileName(certnameOf(host));
    if (fqdnVariables.includes(variable)) return fileName(host.name);
    const [hostname, ...domain] = fileName(host.name).split('.');
    if (spellingsOf('hostname').includes(variable)) return hostname;
    return spellingsOf('domain').includes(variable) ? domain.join('.') : whole;
  });
}

function fileName(name: string): string {
  if (/^\w[\w-]*(\.[\w-]+)*$/.test(name)) return name;
  throw new InputError(
    `${JSON.stringify(name)} cannot be the name of a host's file.`,
  );
}

function sourcesOf(
  level: z.infer<typeof levelSchema>,
  defaults: z.infer<typeof backendSchema>,
): Source[] {
  const functionOf = (of: typeof defaults): string | undefined =>
    of.data_hash ?? of.lookup_key ?? of.data_dig ?? of.hiera3_backend;
  const backend =
    backends[functionOf(level) ?? functionOf(defaults) ?? 'yaml_data'];
  const datadir = level.datadir ?? defaults.datadir ?? 'data';
  if (!backend || posix.isAbsolute(datadir)) return [];
  const hasPrivateKey = Object.keys(
    level.options ?? defaults.options ?? {},
  ).some(option => /^pkcs7_.*private_key/.test(option));
  const { path, paths, glob, globs, mapped_paths: mapped } = level;
  return [path, ...paths, glob, ...globs, mapped?.[2]]
    .filter(location => location !== undefined)
    .filter(location => !posix.isAbsolute(location))
    .map(location => posix.join(datadir, location))
    .map(pattern => ({
      level: level.name,
      pattern,
      backend,
      hasPrivateKey,
      perHost: perHostOf(pattern),
    }));
}

function perHostOf(pattern: string): Source['perHost'] {
  const names = [...pattern.matchAll(variables)].map(([, name]) => name);
  if (names.length === 0 || /[*?[{]/.test(pattern.replace(variables, '')))
    return undefined;
  if (names.every(name => name === certname)) return 'certname';
  const hostNames = [...certnameVariables, ...fqdnVariables];
  return names.every(name => hostNames.includes(name)) ? 'fact' : undefined;
}

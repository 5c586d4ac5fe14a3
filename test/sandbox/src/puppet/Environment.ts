import { escapeRegExp, memoize, uniq } from 'lodash';
import { posix } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';
import type { HostedRepository } from '../git/HostedRepository';
import type { Eyaml } from './Eyaml';

const certnameVariable = '%{trusted.certname}';

const levelSchema = z
  .object({
    datadir: z.string(),
    lookup_key: z.string(),
    data_hash: z.string(),
    path: z.string(),
    paths: z.array(z.string()),
  })
  .partial();
const configSchema = z.object({
  defaults: levelSchema.default({}),
  hierarchy: z.array(levelSchema),
});
const dataSchema = z.record(z.string(), z.unknown());

interface Source {
  path: string;
  isEncrypted: boolean;
}

/** One commit of the control repository, as a Puppet server reads it. */
export class Environment {
  readonly commit: string;
  readonly #paths: Set<string>;
  readonly #dataOf: (path: string) => Record<string, unknown>;
  readonly #sources: Source[];
  readonly #eyaml: Eyaml;

  constructor(repository: HostedRepository, commit: string, eyaml: Eyaml) {
    this.commit = commit;
    this.#eyaml = eyaml;
    this.#paths = new Set(
      repository.text(['ls-tree', '-rz', '--name-only', commit]).split('\0'),
    );
    this.#dataOf = memoize((path: string) => {
      const text = this.#paths.has(path)
        ? repository.text(['cat-file', 'blob', `${commit}:${path}`])
        : '';
      return dataSchema.parse(parse(text, { version: '1.1' }) ?? {});
    });
    const { defaults, hierarchy } = configSchema.parse(
      this.#dataOf('hiera.yaml'),
    );
    this.#sources = hierarchy.flatMap(level => {
      const { datadir = 'data', lookup_key } = { ...defaults, ...level };
      return (level.paths ?? [level.path ?? '']).map(path => ({
        path: posix.join(datadir, path),
        isEncrypted: !level.data_hash && lookup_key === 'eyaml_lookup_key',
      }));
    });
  }

  /** Of the hosts that have a file. */
  certnames(): string[] {
    const patterns = this.#sources
      .filter(({ path }) => path.includes(certnameVariable))
      .map(({ path }) => path.split(certnameVariable).map(escapeRegExp))
      .map(parts => new RegExp(`^${parts.join('([^/]+)')}$`));
    return uniq(
      [...this.#paths].flatMap(path =>
        patterns.flatMap(pattern => pattern.exec(path)?.[1] ?? []),
      ),
    );
  }

  hasClass(name: string): boolean {
    const [module, ...rest] = name.split('::');
    const file = `${module}/manifests/${rest.join('/') || 'init'}.pp`;
    return [...this.#paths].some(path => path.endsWith(`/${file}`));
  }

  /** The value at each level that has the key, with text decrypted and expanded. The first one wins. */
  lookupAll(certname: string, key: string): unknown[] {
    return this.#sources.flatMap(({ path, isEncrypted }) => {
      const value = this.#dataOf(path.replaceAll(certnameVariable, certname))[
        key
      ];
      if (value === undefined) return [];
      if (typeof value !== 'string') return [value];
      const text = isEncrypted ? this.#eyaml.decrypt(value) : value;
      return [this.#expand(certname, text)];
    });
  }

  #expand(certname: string, text: string): string {
    return text.replace(/%\{([^}]*)\}/g, (whole, expression) => {
      const [, call, argument] =
        /^(\w+)\(['"](.*)['"]\)$/.exec(expression) ?? [];
      if (call === 'literal') return argument;
      if (call) return String(this.lookupAll(certname, argument)[0] ?? '');
      return whole === certnameVariable ? certname : '';
    });
  }
}

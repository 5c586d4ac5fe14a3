import { InputError } from '@backstage/errors';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { MirantisSpec } from '@slipway/plugin-cluster-common/internal';
import { compact, pickBy, uniq } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import { error, warning } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { ClassFile } from './ClassFile';
import { allKeys, clustersFolder, initPathOf, specKeys } from './keys';
import { interpolate } from './values';

export type Names = NonNullable<MirantisSpec['names']>;

const hostnameKeys = {
  saltMaster: /^infra_config_hostname$/,
  control: /^kubernetes_control_node\d+_hostname$/,
  compute: /^kubernetes_compute_node\d+_hostname$/,
};

const usualHostnames: Names = {
  saltMaster: ['cfg01'],
  control: ['ctl01', 'ctl02', 'ctl03'],
  compute: ['cmp01', 'cmp02'],
};

/** Reclass joins folders with dots, so a name cannot have one. */
export function isFolderName(name: string): boolean {
  return /^\w[\w-]*$/.test(name);
}

/** The model's clusters that have a `kubernetes/init.yml`. */
export function folderNamesIn(head: Snapshot): string[] {
  const entries = head.list(clustersFolder, { recursive: true }) ?? [];
  return entries.flatMap(({ path, kind }) => {
    const name = path.split('/')[2];
    const isInit = kind === 'file' && path === initPathOf(name);
    return isInit && isFolderName(name) ? [name] : [];
  });
}

/** An `InputError` is the model's fault, and is given back in place of being thrown. */
export async function orFault<Result>(
  work: () => Promise<Result> | Result,
): Promise<Result | InputError> {
  try {
    return await work();
  } catch (failure) {
    if (failure instanceof InputError) return failure;
    throw failure;
  }
}

const folders = new WeakMap<Snapshot, Map<string, Folder>>();

/** One cluster's folder in one commit of the model. */
export class Folder {
  readonly init: ClassFile;
  readonly #others: ClassFile[];
  readonly #unreadable: InputError[];
  readonly #params: Map<string, string>;

  /** Throws an `InputError` if there is none, or its `kubernetes/init.yml` cannot be read. */
  static async read(head: Snapshot, name: string): Promise<Folder> {
    const known = folders.get(head) ?? new Map<string, Folder>();
    folders.set(head, known);
    const folder = known.get(name) ?? (await Folder.#load(head, name));
    known.set(name, folder);
    return folder;
  }

  static async #load(head: Snapshot, name: string): Promise<Folder> {
    const initPath = initPathOf(name);
    if (!isFolderName(name) || !head.file(initPath)) {
      throw new InputError(
        `The model has no ${initPath}, and Slipway does not generate a cluster's folder. ${suggest(name, folderNamesIn(head))}`,
      );
    }
    const paths = (
      head.list(`${clustersFolder}/${name}`, { recursive: true }) ?? []
    )
      .filter(({ kind, path }) => kind === 'file' && /\.ya?ml$/.test(path))
      .map(({ path }) => path);
    const contents = await head.readAll(paths);
    const read = await Promise.all(
      [...contents].map(([path, bytes]) =>
        orFault(() => ClassFile.decode(path, bytes)),
      ),
    );
    const [init] = read.splice(paths.indexOf(initPath), 1);
    if (init instanceof InputError) throw init;
    return new Folder(init, read);
  }

  constructor(init: ClassFile, others: (ClassFile | InputError)[]) {
    this.init = init;
    this.#others = others.filter(each => each instanceof ClassFile);
    this.#unreadable = others.filter(each => each instanceof InputError);
    this.#params = new Map(
      [...this.#others, init].flatMap(({ params }) =>
        [...params].map(([key, { text }]) => [key, text] as const),
      ),
    );
  }

  /** With its references resolved, as far as this folder tells. */
  param(key: string): string | undefined {
    return interpolate(`\${_param:${key}}`, each => this.#params.get(each));
  }

  /** The two ids. One that refers to a class outside the folder stays as it is written. */
  get ids(): MirantisSpec['_param'] {
    return pickBy(
      Object.fromEntries(
        specKeys.map(key => [
          key,
          this.param(key) ?? this.init.params.get(key)?.text,
        ]),
      ),
    );
  }

  /** Nothing if the folder does not give the domain, or one of the host names. */
  get names(): Names | undefined {
    const domain = this.param('cluster_domain');
    const namesOf = (role: keyof Names): string[] => {
      const given = [...this.#params.keys()]
        .filter(key => hostnameKeys[role].test(key))
        .sort()
        .map(key => this.param(key));
      const hosts = given.length > 0 ? uniq(given) : usualHostnames[role];
      return hosts.map(host =>
        host && domain ? `${host}.${domain}`.toLowerCase() : '',
      );
    };
    const names = {
      saltMaster: namesOf('saltMaster'),
      control: namesOf('control'),
      compute: namesOf('compute'),
    };
    return Object.values(names).flat().every(Boolean) ? names : undefined;
  }

  /** What could keep the ten keys in `init` from taking effect. */
  overrides(): Finding[] {
    const earlier = this.#includedBy(this.init);
    const byParam = this.#others.map(file => {
      const set = allKeys.filter(key => {
        const param = file.params.get(key);
        return param && (param.isConstant || !earlier.has(file));
      });
      return (
        set.length > 0 &&
        error(
          'keys-overridden',
          '_param',
          `${file.path} sets ${set.join(', ')} too, and can override ${this.init.path}. Remove that from the other class first.`,
        )
      );
    });
    const byPillar = [this.init, ...this.#others].map(
      file =>
        file.at('parameters', 'kubernetes', 'common', 'cloudprovider') &&
        warning(
          'pillar-overridden',
          '_param',
          `${file.path} sets kubernetes.common.cloudprovider itself. What it sets there wins over the ten keys.`,
        ),
    );
    const unchecked = this.#unreadable.map(({ message }) =>
      warning(
        'class-unreadable',
        '_param',
        `${message} Slipway cannot tell whether it overrides the ten keys.`,
      ),
    );
    return compact([...byParam, ...byPillar, ...unchecked]);
  }

  /** Reclass merges these first, so the including file has the last word. */
  #includedBy(start: ClassFile): Set<ClassFile> {
    const byClass = new Map(
      this.#others.map(file => [
        file.path
          .replace(/^classes\/|(\/init)?\.ya?ml$/g, '')
          .replaceAll('/', '.'),
        file,
      ]),
    );
    const found = new Set([start]);
    for (const file of found) {
      for (const name of file.classes) found.add(byClass.get(name) ?? start);
    }
    return found;
  }
}

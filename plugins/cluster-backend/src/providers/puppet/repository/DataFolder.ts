import { InputError } from '@backstage/errors';
import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import { attempt, isError, memoize, uniq } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { WantedState } from '../data';
import { HieraFile } from './HieraFile';
import { Hierarchy, pathOf, type Source } from './Hierarchy';

/** Another file that a host's lookups read, or may read if its facts say so. */
export interface Neighbour {
  file: HieraFile;
  isHigher: boolean;
  isCertain: boolean;
}

const exampleLevel =
  '{ name: Hosts, lookup_key: eyaml_lookup_key, path: "nodes/%{trusted.certname}.yaml", options: { pkcs7_private_key: <file>, pkcs7_public_key: <file> } }';

/** The Hiera data of some hosts, as one commit has it. */
export class DataFolder {
  readonly hierarchy: Hierarchy;
  readonly #fileAt: (path: string) => HieraFile;

  static async read(head: Snapshot, hosts: PuppetHost[]): Promise<DataFolder> {
    const hierarchy = await Hierarchy.read(head);
    const paths = hosts.flatMap(host => [
      // Asking for one that is not there shows a link or a folder in its place.
      ...hierarchy.sources
        .filter(isWritable)
        .map(source => pathOf(source, host)),
      ...hierarchy.readingsOf(host).map(({ path }) => path),
    ]);
    return new DataFolder(hierarchy, await head.readAll(uniq(paths)));
  }

  private constructor(hierarchy: Hierarchy, contents: Map<string, Buffer>) {
    this.hierarchy = hierarchy;
    this.#fileAt = memoize((path: string) =>
      HieraFile.decode(path, contents.get(path)),
    );
  }

  fileIn(source: Source, host: PuppetHost): HieraFile {
    return this.#fileAt(pathOf(source, host));
  }

  /** On every level that Slipway could have written to. */
  filesOf(host: PuppetHost): HieraFile[] {
    const sources = this.hierarchy.sources.filter(isWritable);
    return uniq(sources.map(source => this.fileIn(source, host)));
  }

  /** The files other than the host's own in `home`. One that Puppet cannot read matters only if it is certain. */
  neighboursOf(host: PuppetHost, home: Source): Neighbour[] {
    const { sources } = this.hierarchy;
    return this.hierarchy
      .readingsOf(host)
      .flatMap(({ path, source, isCertain }) => {
        if (path === pathOf(home, host)) return [];
        const file = isCertain
          ? this.#fileAt(path)
          : attempt(() => this.#fileAt(path));
        const isHigher = sources.indexOf(source) < sources.indexOf(home);
        return isError(file) ? [] : { file, isHigher, isCertain };
      });
  }

  /** Where the cluster's hosts have their files. Throws if the hierarchy has no such place. */
  homeOf({ adopted }: WantedState): Source {
    const candidates = this.hierarchy.sources.filter(isWritable);
    if (!adopted) return encryptedSource(candidates);
    const home =
      candidates.find(source =>
        adopted.before.hosts.some(host =>
          this.hierarchy.has(pathOf(source, host)),
        ),
      ) ?? candidates.at(0);
    if (home) return home;
    throw new InputError(
      'hiera.yaml has no level for each host. Add first under "hierarchy": { name: Hosts, path: "nodes/%{trusted.certname}.yaml" }',
    );
  }
}

function isWritable({ perHost, backend }: Source): boolean {
  return perHost !== undefined && backend !== 'json';
}

function encryptedSource(candidates: Source[]): Source {
  const encrypted = candidates.filter(({ backend }) => backend === 'eyaml');
  const home = encrypted.find(({ perHost }) => perHost === 'certname');
  if (!home) {
    throw new InputError(
      encrypted.length > 0
        ? `The level "${encrypted[0].level}" of hiera.yaml chooses a host's file by a fact, which any host can forge. Use %{trusted.certname} in its path.`
        : `hiera.yaml has no encrypted level for each host. Add first under "hierarchy": ${exampleLevel}`,
    );
  }
  if (!home.hasPrivateKey) {
    throw new InputError(
      `The level "${home.level}" of hiera.yaml cannot decrypt. Give it the options pkcs7_private_key and pkcs7_public_key.`,
    );
  }
  const fileOf = ({ pattern }: Source): string =>
    pattern.replace(/%\{.*?\}/g, '*');
  const first = candidates.find(source => fileOf(source) === fileOf(home));
  if (first && first.backend !== 'eyaml') {
    throw new InputError(
      `The level "${first.level}" of hiera.yaml reads the hosts' files before "${home.level}" can decrypt them. Move it below, or remove it.`,
    );
  }
  return home;
}

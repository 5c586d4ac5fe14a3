import { InputError } from '@backstage/errors';
import { posix } from 'node:path';
import type { Snapshot } from '../../../connectors/git';
import { profileFile } from '../data/profile';
import { parsePuppetfile, type Puppetfile } from './puppetfile';

/** Where a Puppet environment has its code, by environment.conf and the Puppetfile. */
export class Environment {
  /** The folders of the modulepath that are inside the repository. */
  readonly modulepath: string[];
  /** The main manifest: a file or a folder. */
  readonly manifest: string;
  readonly puppetfile?: Puppetfile;
  readonly #head: Snapshot;

  static async read(head: Snapshot): Promise<Environment> {
    const settings = await readText(head, 'environment.conf');
    const puppetfile = await readText(head, 'Puppetfile');
    return new Environment(head, settings ?? '', puppetfile);
  }

  private constructor(
    head: Snapshot,
    settings: string,
    puppetfile: string | undefined,
  ) {
    const lines = [
      ...settings.matchAll(/^[ \t]*(\w+)[ \t]*=[ \t]*["']?([^"'\n]*)/gm),
    ];
    const setting = (name: string): string | undefined =>
      lines.findLast(([, key]) => key === name)?.[2].trim();
    this.#head = head;
    this.modulepath = (setting('modulepath') ?? 'modules')
      .split(':')
      .map(tidy)
      .filter(folder => !/^[/.]|\$/.test(folder));
    this.manifest = tidy(setting('manifest') ?? 'manifests');
    this.puppetfile =
      puppetfile === undefined ? undefined : parsePuppetfile(puppetfile);
  }

  /** Puppet takes a module from the first folder that has one of its name. */
  folderOf(module: string): string | undefined {
    return this.modulepath
      .map(folder => `${folder}/${module}`)
      .find(path => this.#head.entry(path));
  }

  /** Throws where Puppet would not load the class from the repository. */
  profilePath(): string {
    const existing = this.folderOf('profile');
    if (existing) return `${existing}/${profileFile}`;
    if (this.puppetfile?.modules.has('profile')) {
      throw new InputError(
        'The Puppetfile takes the module "profile" from elsewhere, so Slipway cannot add its class to it. Keep that module in the control repository.',
      );
    }
    // r10k empties its own folder of all that the Puppetfile does not name.
    const folder = this.modulepath.find(
      path => path !== this.puppetfile?.moduledir,
    );
    if (folder) return `${folder}/profile/${profileFile}`;
    throw new InputError(
      `The modulepath has no folder for the site's own modules. Put "modulepath = site-modules:${this.puppetfile?.moduledir ?? 'modules'}:$basemodulepath" into environment.conf.`,
    );
  }
}

/** Without a byte order mark, and with `\n` for every line end. */
export async function readText(
  head: Snapshot,
  path: string,
): Promise<string | undefined> {
  const bytes = await head.read(path);
  return bytes && new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
}

function tidy(path: string): string {
  return posix.join(path.trim(), '.').replace(/\/$/, '');
}

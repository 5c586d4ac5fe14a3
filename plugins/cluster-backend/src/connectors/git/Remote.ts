import { InputError } from '@backstage/errors';
import { attempt, compact, isError } from 'lodash';
import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { scrubberOf } from '../subprocess/scrubber';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { Clone, GitCall, GitResult } from './Clone';
import type { GitConfig } from './config';
import { quote, unavailable } from './faults';

const fileKeys = ['caFile', 'sshKeyFile', 'knownHostsFile'] as const;

/** Git gives this to a shell, so the folder comes in as a variable. */
const sshCommand = [
  'ssh -F /dev/null -i "$SLIPWAY_FILES/sshKeyFile"',
  '-o "UserKnownHostsFile=\\"$SLIPWAY_FILES/knownHostsFile\\""',
  '-o GlobalKnownHostsFile=/dev/null -o StrictHostKeyChecking=yes',
  '-o BatchMode=yes -o IdentitiesOnly=yes -o IdentityAgent=none',
  '-o ConnectTimeout=20 -o ServerAliveInterval=10',
].join(' ');

interface CallOptions {
  signal?: AbortSignal;
  /** Hidden in the server's words, as the sign-in is. */
  secrets?: string[];
}

/** The calls that leave the portal's host. Each throws `TargetUnavailableError` if it cannot be made. */
export class Remote {
  readonly #clone: Clone;
  readonly #config: GitConfig;

  /** Throws if the config names a file that cannot be read. */
  constructor(clone: Clone, config: GitConfig) {
    this.#clone = clone;
    this.#config = config;
    readFiles(config, message => new InputError(message));
  }

  /** Resolves to the branch's commit. Two fetches of one branch must not overlap. */
  async fetch(branch: string): Promise<string> {
    const copy = `refs/remotes/origin/${branch}`;
    await this.#expect([
      'fetch',
      '--quiet',
      '--no-tags',
      '--no-recurse-submodules',
      '--no-write-fetch-head',
      '--',
      this.#config.url,
      `+refs/heads/${branch}:${copy}`,
    ]);
    return this.#clone.text(['rev-parse', '--verify', copy]);
  }

  async has(branch: string): Promise<boolean> {
    const ref = `refs/heads/${branch}`;
    const refs = await this.#expect(['ls-remote', '--', this.#config.url, ref]);
    return refs.includes(`\t${ref}\n`);
  }

  /** Never forced. Resolves to the server's reason if it refuses the commit. */
  async push(
    commit: string,
    ref: string,
    { signal, dryRun, secrets }: CallOptions & { dryRun?: boolean },
  ): Promise<string | undefined> {
    const { url } = this.#config;
    const options = compact(['--porcelain', dryRun && '--dry-run']);
    const { exitCode, stdout, stderr } = await this.#call(
      ['push', ...options, '--', url, `${commit}:${ref}`],
      { signal, secrets },
    );
    if (exitCode === 0) return undefined;
    const refusal = stdout.toString().match(/^!\t.*\t(\[.*rejected\].*)$/m);
    if (!refusal) throw unavailable(url, stderr);
    return quote(`${this.#scrub(refusal[1], secrets)}\n${stderr}`);
  }

  async #expect(args: string[]): Promise<Buffer> {
    const { exitCode, stdout, stderr } = await this.#call(args);
    if (exitCode === 0) return stdout;
    const { url, branch } = this.#config;
    throw unavailable(`${url} (${branch})`, stderr);
  }

  /** The files are copied for each call: they may be rotated, and ssh refuses a key that others can read. */
  #call(
    args: string[],
    { signal, secrets }: CallOptions = {},
  ): Promise<GitResult> {
    return this.#clone.withScratch(async folder => {
      const files = readFiles(
        this.#config,
        message => new TargetUnavailableError(message, { needsOperator: true }),
      );
      for (const [key, text] of files) {
        await writeFile(join(folder, key), text, { mode: 0o600 });
      }
      const call = { ...this.#signIn(folder), signal };
      const result = await this.#clone.try(args, call);
      return { ...result, stderr: this.#scrub(result.stderr, secrets) };
    });
  }

  #signIn(folder: string): GitCall {
    const { caFile } = this.#config;
    const pair = this.#userAndSecret();
    return {
      env: {
        GIT_ALLOW_PROTOCOL: 'https:http:ssh',
        GIT_SSH_COMMAND: sshCommand,
        GIT_SSH_VARIANT: 'ssh',
        SLIPWAY_FILES: folder,
      },
      settings: {
        // The header would go wherever a redirect points.
        'http.followRedirects': 'false',
        'http.lowSpeedLimit': '1',
        'http.lowSpeedTime': '30',
        ...(caFile && { 'http.sslCAInfo': join(folder, 'caFile') }),
        ...(pair && {
          'http.extraHeader': `Authorization: Basic ${Buffer.from(pair).toString('base64')}`,
        }),
      },
    };
  }

  #userAndSecret(): string | undefined {
    const { username = 'x-access-token', password, token } = this.#config;
    const secret = token ?? password;
    return secret && `${username}:${secret}`;
  }

  #scrub(text: string, secrets: string[] = []): string {
    const { password, token } = this.#config;
    return scrubberOf(
      compact([password, token, this.#userAndSecret(), ...secrets]),
    )(text);
  }
}

/** OpenSSH cannot read a key with CRLF, a BOM or no final line break. */
function readFiles(
  config: GitConfig,
  fault: (message: string) => Error,
): [key: string, text: string][] {
  return fileKeys.flatMap((key): [string, string][] => {
    const path = config[key]?.replace(/^~(?=\/)/, () => homedir());
    if (!path) return [];
    const text = attempt(() => readFileSync(resolve(path), 'utf8'));
    if (isError(text)) {
      throw fault(`The file that "git.${key}" names cannot be read.`);
    }
    return [[key, `${text.replaceAll('\r\n', '\n').trim()}\n`]];
  });
}

import { compact, mapKeys, pickBy, truncate } from 'lodash';
import { runProgram } from '../../../connectors/subprocess';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import type { StepContext } from '../../provider';
import { secretsIn, shapeScrubber } from './scrub';
import type { Files } from './stored';

/** From the target's config, never from a spec. */
export interface InstallerSetup {
  /** The `openshift-install` of the cluster's release. */
  binary: string;
  /** Checked, and on one line. */
  pullSecret: string;
  /** The text of a service account's key. The installer hands it on to the cluster. */
  key: string;
}

export type InstallerContext = Pick<StepContext, 'log' | 'signal' | 'secrets'>;

const folder = 'cluster';
/** Beside the folder, and so never stored with it. */
const keyFile = 'google-key.json';
/** It repeats all that was printed, secrets included. */
const logFile = '.openshift_install.log';

const minuteMs = 60_000;
/** The installer's waits give up by themselves, after 72 minutes at most. */
const timeoutsMs = { create: 15 * minuteMs, 'wait-for': 100 * minuteMs };

const waitAgain = 'A retry waits again.';
const exits: Record<number, { cause: string; advice?: string } | undefined> = {
  3: { cause: 'openshift-install refused the install config' },
  5: {
    cause: 'Bootstrap did not finish',
    advice: `The bootstrap machine is kept, so that its logs can be gathered. ${waitAgain}`,
  },
  6: { cause: 'The cluster did not finish installing', advice: waitAgain },
  7: { cause: "The cluster's operators did not settle", advice: waitAgain },
};
const interrupted = 8;
const killedBySignal = 128;

/** `create` asks Google, and reports its outages as it does a wrong config. */
const outagePattern =
  /googleapi: Error (429|5\d\d)|rateLimitExceeded|dial tcp|TLS handshake timeout|connection reset|context deadline exceeded/;

/** Runs a command on these files, and resolves to the folder as it leaves it. */
export async function runInstaller(
  setup: InstallerSetup,
  { log, signal }: InstallerContext,
  command: [keyof typeof timeoutsMs, string],
  files: Files,
): Promise<Files> {
  const { binary, pullSecret, key } = setup;
  const scrub = shapeScrubber();
  const errors: string[] = [];
  let last = '';

  await log(`Running openshift-install ${command.join(' ')}.`);
  const { exitCode, collected } = await runProgram({
    command: binary,
    args: [...command, '--dir', folder, '--log-level', 'info'],
    // With this set, Google's library fails rather than look any further.
    env: { GOOGLE_APPLICATION_CREDENTIALS: keyFile },
    files: {
      ...mapKeys(files, (_, path) => `${folder}/${path}`),
      [keyFile]: key,
    },
    collect: folder,
    secrets: compact([
      ...secretsIn(pullSecret, key),
      files['auth/kubeadmin-password'],
    ]),
    async onLine(line) {
      const [, level, message = line] =
        /^level=(\w+) msg=(.*)$/.exec(line) ?? [];
      last = scrub(message);
      if (level === 'error' || level === 'fatal') errors.push(last);
      await log(`openshift-install: ${last}`);
    },
    timeoutMs: timeoutsMs[command[0]],
    signal,
  });
  if (exitCode === 0) return pickBy(collected, (_, path) => path !== logFile);

  const said = errors.slice(-5).join(' ') || last;
  throw failureOf(command, exitCode, said);
}

function failureOf(command: string[], exitCode: number, said: string): Error {
  const name = `openshift-install ${command.join(' ')}`;
  const words = truncate(said.replace(/\.$/, ''), { length: 1500 });
  if (exitCode === interrupted || exitCode > killedBySignal) {
    return new TargetUnavailableError(`${name} was interrupted.`);
  }
  if (command[0] === 'create' && outagePattern.test(said)) {
    return new TargetUnavailableError(`${name} cannot reach Google: ${words}.`);
  }
  const { cause, advice } = exits[exitCode] ?? {
    cause: `${name} ended with ${exitCode}`,
  };
  return new Error(
    compact([`${cause}: ${words || 'it gave no reason'}.`, advice]).join(' '),
  );
}

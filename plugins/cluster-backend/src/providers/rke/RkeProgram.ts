import { kubernetesMinorOf } from '@slipway/plugin-cluster-common/internal';
import semver from 'semver';
import {
  type ProgramResult,
  type ProgramRun,
  runProgram,
} from '../../connectors/subprocess';
import { TargetUnavailableError } from '../../connectors/TargetUnavailableError';
import { versionPattern } from './config';

export interface Versions {
  /** Newest first. */
  offered: string[];
  /** The binary lists only the newest patch of each, but builds the older ones too. */
  minors: number[];
}

const listTimeoutMs = 60_000;
const runTimeoutMs = 4 * 60 * 60_000;

export class RkeProgram {
  #listed?: string[];

  constructor(
    private readonly binary: string,
    private readonly configured?: string[],
  ) {}

  async versions(): Promise<Versions> {
    this.#listed ??= await this.#list();
    const minors = this.#listed.map(version => kubernetesMinorOf(version)!);
    const offered = (this.configured ?? this.#listed).filter(version =>
      minors.includes(kubernetesMinorOf(version)!),
    );
    return { offered: semver.rsort(offered), minors };
  }

  run(run: Omit<ProgramRun, 'command' | 'timeoutMs'>): Promise<ProgramResult> {
    return runProgram({
      ...run,
      command: this.binary,
      timeoutMs: runTimeoutMs,
    });
  }

  async #list(): Promise<string[]> {
    const { exitCode, lastLines } = await runProgram({
      command: this.binary,
      args: ['config', '--list-version', '--all'],
      timeoutMs: listTimeoutMs,
    });
    const listed = lastLines.filter(line => versionPattern.test(line));
    if (exitCode !== 0 || listed.length === 0) {
      throw new TargetUnavailableError(
        `${this.binary} lists no Kubernetes version. Is it RKE? It said: ${lastLines.at(-1) ?? 'nothing'}`,
        { needsOperator: true },
      );
    }
    return listed;
  }
}

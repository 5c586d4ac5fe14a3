import type { HostedRepository } from '../git/HostedRepository';
import type { GitServer } from '../git/startGitServer';
import type { ServerFaults } from '../kubernetes/apiService';

export interface PuppetOptions {
  /** Keeps the repository, the eyaml keys, the ports and the hosts. */
  folder: string;
  /** How many `controlPlaneUrls` to hold ready. 4 by default. */
  addresses?: number;
}

export interface PuppetFaults {
  /** Certnames whose agents do not run. `*` stands for all. */
  heldHosts?: string[];
  /** Certnames whose Nodes are not ready after their next run. */
  sickHosts?: string[];
}

/** How one agent's run ended. */
export interface RunReport {
  certname: string;
  /** `idle` has no Kubernetes, and `waiting` has it and cannot join. */
  state: 'idle' | 'running' | 'waiting' | 'stopped' | 'failed';
  /** Why it waits or failed. */
  cause?: string;
}

/** The cluster that the servers run at one control-plane URL. */
export interface HostsCluster {
  /** What root has on a server: a client certificate of `system:masters`. */
  kubeconfig(): Promise<string>;
  nodes(): {
    name: string;
    version: string;
    ready: boolean;
    cordoned: boolean;
    /** Whether its serving certificate request is approved. */
    serving: boolean;
  }[];
  pods(): { name: string; node?: string }[];
  /** While set, evicting a Pod of `web` answers 429, as under a disruption budget. */
  blockEvictions(isBlocked: boolean): void;
  setFaults(faults: ServerFaults): void;
}

/** What `startPuppet(options)` resolves to. No agent runs until `run` or `follow` is called. */
export interface Puppet {
  /** A target's `git` block is `git.configOf('control')`. */
  git: GitServer;
  /** The control repository, on the branch `production`. */
  repository: HostedRepository;
  publicKeyFile: string;
  privateKeyFile: string;
  /** `https://127.0.0.1:<port>`, one for each cluster. They stay the same across restarts. */
  controlPlaneUrls: string[];
  /** Runs the named agents once, or all that are not held. Servers go first. */
  run(...certnames: string[]): Promise<RunReport[]>;
  /** Runs all agents again and again, until `stop`. */
  follow(pauseMs: number): void;
  /** Throws unless a server has run with this URL. */
  cluster(controlPlaneUrl: string): HostsCluster;
  /** Replaces the previous faults. */
  setFaults(faults: PuppetFaults): void;
  stop(): Promise<void>;
}

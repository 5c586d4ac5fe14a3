import type { GcpStandIn } from '../gcp/types';
import type { HostsCluster } from '../puppet/types';
import type { KeyPair } from '../workload/types';

export type Cloud = Pick<GcpStandIn, 'instances' | 'call' | 'download'>;

/** By path within the installer's folder. */
export type Files = Record<string, string>;

export interface OpenShiftOptions {
  gcp: Cloud;
  /** Gets the programs and a pull secret, and keeps the clusters across restarts. */
  folder: string;
  /** How long a cluster takes for each move. */
  paceMs?: number;
}

export interface OpenShiftFaults {
  /** New Ignition files carry certificates that have already expired. */
  expiredCertificates?: boolean;
  /** How long a `wait-for` waits. A minute, unless set. */
  patienceMs?: number;
  /** Ends the command whose words hold `command`, such as `manifests`. */
  exit?: { command: string; code: number; message: string };
  /** This operator reports `Degraded` in every cluster. */
  degradedOperator?: string;
}

export interface OpenShiftCluster extends Omit<HostsCluster, 'kubeconfig'> {
  /** Has a Node's kubelet ask for a new serving certificate. Resolves to the request's name. */
  renew(node: string): Promise<string>;
  /** The names of the certificate requests that nobody has approved. */
  pending(): string[];
}

export interface OpenShiftStandIn {
  /** A target's keys of the same names. */
  config: {
    releases: { version: string; binary: string }[];
    pullSecretFile: string;
  };
  /** The last `create` and `wait-for` runs, oldest first, with the files and the key that each was given. */
  runs: Run[];
  cluster(infraId: string): OpenShiftCluster | undefined;
  /** Replaces the previous faults. */
  setFaults(faults: OpenShiftFaults): void;
  stop(): Promise<void>;
}

export interface Run {
  release: string;
  /** Such as `create manifests`. */
  command: string;
  files: Files;
  key?: string;
}

/** What the Ignition files carry to the machines. */
export interface Blueprint {
  /** The infrastructure id. */
  id: string;
  name: string;
  domain: string;
  release: string;
  project: string;
  hostProject: string;
  region: string;
  network: string;
  masters: number;
  /** Where the routers run, if they listen on their machines' own ports. */
  routers?: 'master' | 'worker';
  ignition: Record<'bootstrap' | 'master' | 'worker', string>;
  certificatesEndAt: number;
  /** Signs the clients' certificates. */
  signer: KeyPair;
  phase: 'waiting' | 'bootstrapped' | 'installed';
}

import type { Finding, Plan, PuppetHost } from '@slipway/plugin-cluster-common';
import type { FileChanges, Snapshot } from '../../../connectors/git';
import type { ClusterIdentity, SealedSecrets, WantedState } from '../data';

/** All that would keep the state from being written, or from taking effect. A bad file is a finding. */
export declare function checkRepository(
  head: Snapshot,
  wanted: WantedState,
): Promise<Finding[]>;

/** Slipway's part of each file that would change, with placeholders for secrets. None if the repository is unusable. */
export declare function previewFiles(
  head: Snapshot,
  wanted: WantedState,
): Promise<Plan['files']>;

/**
 * The files that differ from the state: none once it is there. Throws an `InputError` where
 * `checkRepository` has an error. Adopted and retired clusters need no secrets.
 */
export declare function editsFor(
  head: Snapshot,
  wanted: WantedState,
  secrets?: SealedSecrets,
): Promise<FileChanges>;

/** Takes Slipway's keys out of the hosts' files. With `dropProfile`, the profile goes with the last host that uses it. */
export declare function removalOf(
  head: Snapshot,
  cluster: ClusterIdentity,
  hosts: PuppetHost[],
  options?: { dropProfile?: boolean },
): Promise<FileChanges>;

/** The names of those hosts whose files carry the cluster's mark. */
export declare function markedHosts(
  head: Snapshot,
  cluster: ClusterIdentity,
  hosts: PuppetHost[],
): Promise<string[]>;

/** For a commit's `secrets`: what others keep unencrypted in the hosts' files. */
export declare function secretsIn(
  head: Snapshot,
  hosts: PuppetHost[],
): Promise<string[]>;

import type { JsonObject } from '@backstage/types';

/** An entry of a cluster's ledger. */
export interface Made {
  kind: string;
  id: string;
}

/** A cluster's encrypted store. A write is in the database before it resolves, even after a cancel. */
export interface ClusterSecrets {
  get(name: string): Promise<string | undefined>;
  set(name: string, value: string): Promise<void>;
  /** Sets it only if it is still `expected`, so that a stalled try cannot undo its successor's work. Resolves to whether it has the value now. */
  replace(
    name: string,
    expected: string | undefined,
    value: string,
  ): Promise<boolean>;
  /** Generates a value only if there is none, so that every try of a step gets the same one. */
  ensure(
    name: string,
    generate: () => string | Promise<string>,
  ): Promise<string>;
  remove(name: string): Promise<void>;
}

/** The secret in which the core puts the state file of an adoption. */
export const stateFileSecret = 'state-file';

/** The secret in which the core puts a kubeconfig that an owner attaches. */
export const attachedKubeconfigSecret = 'attached-kubeconfig';

export interface ManagedCluster {
  /** Slipway's UUID for it, and its mark. */
  id: string;
  name: string;
  /** As approved: a create's from the start of its run, a change's once its steps are done. */
  spec: JsonObject;
  made: Made[];
  /** Set while none of its requests is running or converging. */
  isIdle?: boolean;
  secrets: Pick<ClusterSecrets, 'get'>;
}

/** What Slipway holds about one target, for providers whose platform keeps no record of clusters. */
export interface TargetRecords {
  list(): Promise<ManagedCluster[]>;
  find(name: string): Promise<ManagedCluster | undefined>;
  /** Since one of its running or converging requests last moved. Very long if there is none. */
  msSinceActivity(): Promise<number>;
}

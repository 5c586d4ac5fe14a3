import type { JsonObject } from '@backstage/types';
import type {
  Change,
  Finding,
  PuppetModuleVersion,
  PuppetSpec,
} from '@slipway/plugin-cluster-common';

export interface Module {
  moduleVersion: PuppetModuleVersion;
  /** Hiera values that the hosts get wherever the spec is silent, and that are not pinned in it. */
  defaults?: JsonObject;
}

export interface SpecContext extends Module {
  /** Host names, or patterns in which `*` stands for any part of one label. */
  allowedHosts: string[];
  /** The target's other clusters. */
  otherClusters: { name: string; spec: JsonObject }[];
  /** Kubernetes versions, as x.y.z. */
  offeredVersions: string[];
  /** The approved spec, for a change. The hosts and the version that it has stay allowed. */
  previous?: PuppetSpec;
  /** Somebody else built it: any version will do, and what the site may have solved outside Hiera only warns. */
  isAdopted?: boolean;
}

/** Every pure check of a whole spec. `spec` comes back, with names in lower case, if its outline is sound: look at the findings before using it. */
export declare function checkSpec(
  input: JsonObject,
  context: SpecContext,
): { spec?: PuppetSpec; findings: Finding[] };

/** Words and disruption for each difference, and what cannot be changed or would have no effect. Paths have no `spec.` prefix. */
export declare function checkChange(
  before: PuppetSpec,
  after: PuppetSpec,
  module: Module,
): { changes: Change[]; findings: Finding[] };

/** For the plan's `unmodelled`: what `after` sets, changes or removes that always needs a person. No `before` for a create. */
export declare function pathsToReview(
  before: PuppetSpec | undefined,
  after: PuppetSpec,
  module: Module,
): string[];

/** Checks the keys and values of one mapping, such as a target's defaults or an imported file. */
export declare function checkHiera(
  hiera: JsonObject,
  place: { moduleVersion: PuppetModuleVersion; path: (string | number)[] },
): Finding[];

import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  PuppetModuleVersion,
  PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';
import { error, warning } from '../../shared/findings';

export interface Module {
  moduleVersion: PuppetModuleVersion;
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
  /** Somebody else built it: any version will do, and what the site may have solved outside the spec only warns. */
  isAdopted?: boolean;
}

/** For a fault that the builders of an adopted cluster may have mended in their own data or code. */
export function errorUnlessAdopted(
  { isAdopted }: Pick<SpecContext, 'isAdopted'>,
  ...finding: Parameters<typeof error>
): Finding {
  return isAdopted ? warning(...finding) : error(...finding);
}

import type { JsonObject, JsonValue } from '@backstage/types';
import type {
  PuppetModuleVersion,
  PuppetRole,
} from '@slipway/plugin-cluster-common';

export interface Parameter {
  /** Such as `k8s::server::api_port`. */
  key: string;
  /** A Puppet type expression. */
  type: string;
  /** Absent where it is undef, or comes from facts or from another key. */
  default?: JsonValue;
  /** The key whose value is the default. */
  follows?: string;
  /**
   * Why a spec cannot set it. Slipway's own: `computed` (role, ensure, etcd members,
   * certificate names, discovery tag and etcd cluster name), `secret`, `pki` (generate_ca,
   * paths of certificates). Of no effect: `unread`, `passed`.
   */
  refusal?: 'computed' | 'secret' | 'pki' | 'unread' | 'passed';
  /** The hosts whose catalogs read it. */
  roles: PuppetRole[];
  /** Whether a host's `hiera` may set it. */
  isPerHost: boolean;
  needsReview: boolean;
}

/** By key. */
export declare function parametersOf(
  moduleVersion: PuppetModuleVersion,
): ReadonlyMap<string, Parameter>;

/** What Puppet would use: the value in `hiera`, else that of the key it follows, else the default. */
export declare function valueOf(
  hiera: JsonObject,
  key: string,
  moduleVersion: PuppetModuleVersion,
): JsonValue | undefined;

import type { JsonValue } from '@backstage/types';
import type { PuppetRole } from '@slipway/plugin-cluster-common/internal';
import type { FormatName } from './formats';

/** Why a spec cannot set a key, by the trait that says so. */
export const refusals = {
  computed:
    'Slipway works it out from the cluster, its hosts and the control-plane URL.',
  secret: 'Slipway generates the token, and delivers it encrypted.',
  pki: 'Slipway generates the CAs and delivers them to the default paths, where the module must find them.',
  unread: 'The module never uses it.',
  passed:
    'The module passes this parameter itself, so Puppet ignores it in Hiera.',
} as const;

export type Refusal = keyof typeof refusals;

export interface Parameter {
  /** Such as `k8s::server::api_port`. */
  key: string;
  /** A Puppet type expression. */
  type: string;
  /** Absent where it is undef, or comes from facts or from another key. */
  default?: JsonValue;
  /** The key whose value is the default. */
  follows?: string;
  refusal?: Refusal;
  /** What its text must look like, beyond its type. */
  format?: FormatName;
  /** The hosts whose catalogs read it. Trait `worker`: a server passes its own. */
  roles: PuppetRole[];
  /** Trait `host`: a host's `hiera` may set it. */
  isPerHost: boolean;
  /** Trait `review`: it chooses what root downloads, runs or overwrites. */
  needsReview: boolean;
  /** Trait `shared`: the keys that follow it must have the same value. */
  isShared: boolean;
  /**
   * What a change does to a host that is built. It is `fixed` for good, is read
   * only `once`, is `quiet` since nothing restarts, or else `restarts` something.
   */
  onChange: 'fixed' | 'once' | 'quiet' | 'restarts';
}

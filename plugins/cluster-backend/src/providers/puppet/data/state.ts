import type {
  PuppetHost,
  PuppetModuleVersion,
  PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';

export interface ClusterIdentity {
  name: string;
  /** Goes into each host's file as Slipway's mark. Absent while a create or an adoption is planned. */
  id?: string;
}

/** What the control repository should say of one cluster, at one stage of a request. */
export interface WantedState {
  cluster: ClusterIdentity;
  moduleVersion: PuppetModuleVersion;
  spec: PuppetSpec;
  /** By name, the hosts that an upgrade holds at another version than the spec's. */
  versions?: Record<string, string>;
  /** Hosts that the spec no longer has. They get `ensure: absent`. */
  leaving?: PuppetHost[];
  /** Every host gets `ensure: absent`. */
  isRetired?: boolean;
  /** Of an adopted cluster, only what differs from the spec `before` the request is written. */
  adopted?: { before: PuppetSpec };
}

/** By Hiera key: certificates in PEM, and all else as `ENC[PKCS7,...]`. */
export type SealedSecrets = Record<string, string>;

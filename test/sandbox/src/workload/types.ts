import type { ServerFaults } from '../kubernetes/startApiServer';

export interface WorkloadOptions {
  /** Keeps the state and the ports. Without it, state is kept in memory. */
  dataDir?: string;
}

export interface NodeDescription {
  name: string;
  /** Such as `openstack:///<the server's id>`. */
  providerID?: string;
  taints?: { key: string; value?: string; effect: string }[];
  labels?: Record<string, string>;
  /** True by default. */
  ready?: boolean;
  /** Such as `v1.30.5`. */
  kubeletVersion: string;
  /** Its InternalIP. */
  address?: string;
}

/** In PEM. The key is RSA in PKCS #1, as RKE writes it. */
export interface KeyPair {
  cert: string;
  key: string;
}

export interface WorkloadCluster {
  /** `<url>/clusters/<name>`. */
  server: string;
  /** Shared by all clusters. A client certificate that it signs gets in. */
  ca: KeyPair;
  /** The client certificate of `kube-admin`. */
  admin: KeyPair;
  /** YAML, with a token that only this cluster takes. */
  kubeconfig: string;
  /** YAML, with `admin` as its client certificate. */
  certificateKubeconfig: string;
}

/** What `connectWorkloads(controlUrl)` gives to any process. None of it feels faults. */
export interface WorkloadClusters {
  /** Makes the cluster, without nodes, unless it is there. */
  ensure(name: string): Promise<WorkloadCluster>;
  /** Leaves the cluster with exactly these nodes. `writeNodes(kubeconfig, nodes)` does so on any API server. */
  setNodes(name: string, nodes: NodeDescription[]): Promise<void>;
  /** Its address then cuts every connection. Removing twice is no error. */
  remove(name: string): Promise<void>;
  names(): Promise<string[]>;
}

/** What `startWorkloads(options)` resolves to. */
export interface Workloads extends WorkloadClusters {
  /** The origin of every cluster's server. */
  url: string;
  controlUrl: string;
  /** Replaces the previous faults of one cluster. */
  setFaults(name: string, faults: ServerFaults): void;
  stop(): Promise<void>;
}

/** A resource as Google's APIs send it. Its shape is for the discovery documents to judge. */
export type Json = Record<string, any>;

export type Api =
  | 'compute'
  | 'dns'
  | 'iam'
  | 'iamcredentials'
  | 'cloudresourcemanager'
  | 'serviceusage'
  | 'storage';

export interface GcpOptions {
  /** Keeps the port, the keys and every resource across restarts. */
  dataDir?: string;
  /** How long each Compute operation, DNS change and enabling of APIs takes. */
  operationMs?: number;
  /** How long a new service account stays invisible. As long as an operation, unless set. */
  accountLagMs?: number;
  /** The most items on a page, whatever the client asks for. */
  pageSize?: number;
  /** A folder of Google's discovery documents. A request that departs from them is refused, and `stop` throws. */
  discoveryDir?: string;
}

export interface GcpFaults {
  /** Drops every connection. */
  down?: boolean;
  /** Answers with this status and does nothing. 429 is a rate limit in the API's own form, so a 403 from Compute. */
  status?: number;
  /** Does what is asked and drops the connection. */
  loseAnswers?: boolean;
  /** Lets a Compute operation finish with this error code, such as `ZONE_RESOURCE_POOL_EXHAUSTED`. */
  operationError?: string;
  delayMs?: number;
  /** Each API serves so many calls in a window, and answers the rest with its rate limit. */
  rateLimit?: { calls: number; windowMs: number };
  /** Strikes one call in so many, at random. With no other fault named, it is a rate limit or a 503. */
  oneIn?: number;
  /** Decides which calls `oneIn` strikes. */
  seed?: number;
  /** Strikes only so many calls. */
  times?: number;
  api?: Api;
  writesOnly?: boolean;
  /** Strikes only calls whose line in `requests` holds this text. */
  matching?: string;
}

/** The JSON key file of a service account. */
export interface AccountKey {
  type: 'service_account';
  project_id: string;
  private_key_id: string;
  private_key: string;
  client_email: string;
  client_id: string;
  token_uri: string;
}

/** An instance, as the cluster that runs on it knows it. */
export interface GcpInstance {
  id: string;
  name: string;
  project: string;
  zone: string;
  status: 'RUNNING' | 'TERMINATED';
  internalIp: string;
  tags: string[];
  /** The Ignition config that it booted with. */
  userData?: string;
  serviceAccount?: string;
  createdAt: string;
}

/** What `await startGcp(options)` gives. */
export interface GcpStandIn {
  /**
   * The root URL of every API, under which each has Google's own paths: `/compute/v1`, `/dns/v1`, `/storage/v1`,
   * `/upload/storage/v1`, `/v1/projects/P/serviceAccounts`, `/v1/projects/P/services`, `/v1` or `/v3/projects/P`,
   * and `/BUCKET/OBJECT` for signed URLs. It takes a JWT that an account signed itself, or a token from `/token`.
   */
  url: string;
  /** `service` may do all that an install needs in the service project and use the network; `host` does the rest; `both` does it all. */
  keys: Record<'service' | 'host' | 'both', AccountKey>;
  /** The latest calls, as `METHOD /path?query`, followed for a create by a space and the new name. */
  requests: string[];
  /** Those of `requests` that ask for a change. */
  writes: string[];
  /** How requests departed from the discovery documents. */
  departures: string[];
  setFaults(faults: GcpFaults): void;
  /** Calls `listener` with each line of `requests` and waits for it before serving the call. Returns how to stop. */
  onRequest(listener: (line: string) => void | Promise<void>): () => void;
  /** Those that have booted, for the clusters that run on them. */
  instances(): GcpInstance[];
  /**
   * Calls an API as a cluster or a colleague would: with every permission, past faults and `requests`, and with the
   * operation finished on return. References are enforced, and a refusal throws an error with `status`.
   */
  call(method: string, path: string, body?: Json): Json;
  /** What a signed URL gives a machine now, or undefined if it is forged, expired or names nothing. */
  download(signedUrl: string): string | undefined;
  /** Takes permissions, such as `compute.firewalls.create`, from every account in a project. An empty list gives them back. */
  deny(project: string, permissions: string[]): void;
  setQuota(project: string, metric: string, limit: number): void;
  /**
   * Every resource and policy by path, less what differs between runs: ids, times, etags, allotted addresses,
   * `user-data` and the order of members. Enabled APIs are left out. Each key of `aliases` is replaced by its value.
   */
  snapshot(aliases?: Record<string, string>): Record<string, Json>;
  stop(): Promise<void>;
}

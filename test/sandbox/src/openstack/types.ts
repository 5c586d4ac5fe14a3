export interface OpenStackOptions {
  /** Keeps the state and the port. Without it, state is kept in memory. */
  dataDir?: string;
  /** How long a server takes to build, and to go after it is deleted. 20 by default. */
  buildMs?: number;
  /** The most items in one page of a list. 5 by default. */
  pageSize?: number;
  /** How long a token lasts. An hour by default. */
  tokenMs?: number;
  /** Serves the same cloud over HTTPS as well, under a private CA. */
  tls?: boolean;
}

export type Service = 'identity' | 'network' | 'compute' | 'image';

export interface OpenStackFaults {
  /** Cuts every connection without an answer. */
  down?: boolean;
  /** Answers every request with this status. */
  status?: number;
  /** Goes with `status`. */
  retryAfter?: string;
  delayMs?: number;
  /** Carries the request out, and cuts the connection instead of answering. */
  loseAnswers?: boolean;
  /** Spares reads and sign-ins. */
  writesOnly?: boolean;
  /** Spares the other services. */
  service?: Service;
  /** Spares requests unless their method and path, as in `POST /compute/v2.1/servers`, hold this. */
  matching?: string;
  /** The faults end by themselves after this many requests. */
  times?: number;
  /** The names of servers whose build ends in ERROR. */
  failServers?: string[];
  /** The names of servers that stay in BUILD while this is set. */
  stallServers?: string[];
}

/** Of the domain `Default`. */
export interface User {
  id: string;
  username: string;
  password: string;
}

/** All that signing in takes. It is JSON, so it can go to another process. */
export interface Access {
  authUrl: string;
  projectId: string;
  username: string;
  password: string;
}

export interface ServerSummary {
  id: string;
  name: string;
  status: string;
  /** The name of its flavor. */
  flavor: string;
  fixedAddresses: string[];
  floatingAddresses: string[];
  tags: string[];
  metadata: Record<string, string>;
}

export interface NewServer {
  name: string;
  /** By name. `m1.medium` by default. */
  flavor?: string;
  /** By name. `ubuntu-22.04` by default. */
  image?: string;
  /** By name or id. `nodes` by default. */
  network?: string;
  metadata?: Record<string, string>;
}

/** The project's servers, for the other stand-ins and for tests. */
export interface Servers {
  list(): Promise<ServerSummary[]>;
  /** Resolves once the server is ACTIVE or in ERROR. */
  create(server: NewServer): Promise<ServerSummary>;
  /** Resolves once the server is gone, also if it was already. */
  remove(id: string): Promise<void>;
}

export interface Named {
  id: string;
  name: string;
  tags: string[];
}

/** What the project holds, sorted, and without anything that changes by itself. */
export interface Snapshot {
  servers: Named[];
  ports: Named[];
  /** Named by their address. */
  floatingIps: Named[];
  securityGroups: Named[];
  /** Named by the id of their group. */
  securityGroupRules: Named[];
  keyPairs: string[];
}

/** -1 is no limit. */
export interface Quotas {
  instances?: number;
  cores?: number;
  /** In MiB. */
  ram?: number;
  port?: number;
  floatingip?: number;
  security_group?: number;
  security_group_rule?: number;
}

export interface SeededIds {
  /** `nodes`, whose subnet `nodes-subnet` (10.20.0.0/22) is routed to `public`. */
  network: string;
  subnet: string;
  /** `isolated`, whose subnet `isolated-subnet` (10.30.0.0/24) has no router. */
  isolatedNetwork: string;
  isolatedSubnet: string;
  /** `public` (198.18.0.0/22). */
  externalNetwork: string;
  /** `gateway`. */
  router: string;
}

/** A project on a cloud: all stand-ins, or a real Keystone and Neutron with the other two. */
export interface OpenStack {
  /** Keystone's, ending in `/v3`. */
  authUrl: string;
  /** With the option `tls`. */
  tls?: { authUrl: string; ca: string };
  region: string;
  project: { id: string; name: string };
  /** `clusters` has a password that needs quoting, and `plain` one that does not. */
  users: Record<'slipway' | 'clusters' | 'plain', User>;
  /** Of the user `slipway`. */
  applicationCredential: { id: string; secret: string };
  ids: SeededIds;
  /** A member of the project who feels no faults. `connectServers(access)` gives `servers`. */
  access: Access;
  servers: Servers;
  snapshot(): Promise<Snapshot>;
  /** Changes the named limits and leaves the others. */
  setQuotas(quotas: Quotas): Promise<void>;
  /** Replaces the previous faults. */
  setFaults(faults: OpenStackFaults): void;
  stop(): Promise<void>;
}

/** What `startOpenStack(options)` resolves to. */
export interface OpenStackStandIn extends OpenStack {
  /** Makes every token so far get 401. */
  expireTokens(): void;
  /** The method and URL of each recent request, oldest first, less those of `access`. */
  requests: string[];
}

import { get, merge } from 'lodash';
import { z } from 'zod';
import type { KeyPair } from '../workload/types';
import { checkAuthority } from './certificates';
import type { Environment } from './Environment';

/** The class that places the certificates. */
const profile = 'profile::slipway_k8s';

/** What the module would do on one host. */
export type Catalog =
  | { role: 'none' | 'absent' }
  | ServerCatalog
  | (Kubelet & {
      role: 'node';
      token?: string;
      /** The CA that it was given. Without one, it trusts any. */
      caCert?: string;
      asksForCertificate: boolean;
    });

interface Kubelet {
  url: string;
  version: string;
}

export interface ServerCatalog extends Kubelet {
  role: 'server';
  /** Absent with `generate_ca`. */
  ca?: KeyPair;
  secret?: string;
  etcdMembers: number;
  isNode: boolean;
}

/** Reads the few parameters that the stand-in acts on. Throws where the real catalog would fail. */
export function compile(environment: Environment, certname: string): Catalog {
  const all = (key: string): unknown[] => environment.lookupAll(certname, key);
  function lookup<T>(key: string, type: z.ZodType<T>): T {
    const result = type.safeParse(all(key)[0] ?? undefined);
    if (result.success) return result.data;
    throw new Error(`${key} is missing or has the wrong type.`);
  }
  function sensitive<T>(key: string, type: z.ZodType<T>): T {
    const value = lookup(key, type);
    const options = merge({}, ...all('lookup_options').reverse());
    if (value && get(options, [key, 'convert_to']) !== 'Sensitive')
      throw new Error(`${key} expects a Sensitive value, got String.`);
    return value;
  }
  const flag = (key: string, fallback: boolean): boolean =>
    lookup(key, z.boolean().default(fallback));

  const classes = all('classes').flat();
  const hasProfile = classes.includes(profile);
  if (hasProfile && !environment.hasClass(profile))
    throw new Error(`Could not find class ::${profile}.`);
  if (!hasProfile && !classes.includes('k8s')) return { role: 'none' };

  const role = lookup(
    'k8s::role',
    z.enum(['server', 'node', 'none']).default('none'),
  );
  if (role === 'none') return { role };
  if (all('k8s::ensure')[0] === 'absent') return { role: 'absent' };
  const kubelet = {
    url: lookup('k8s::control_plane_url', z.string()),
    version: lookup('k8s::version', z.string().default('1.26.1')),
  };
  if (role === 'node') {
    return {
      ...kubelet,
      role,
      token: sensitive('k8s::node::node_token', z.string().optional()),
      caCert: lookup(`${profile}::ca_cert`, z.string().optional()),
      asksForCertificate: flag('k8s::node::kubelet::rotate_server_tls', true),
    };
  }

  const ca = flag('k8s::server::generate_ca', false)
    ? undefined
    : {
        cert: lookup(`${profile}::ca_cert`, z.string()),
        key: sensitive(`${profile}::ca_key`, z.string()),
      };
  if (ca) checkAuthority(ca);
  return {
    ...kubelet,
    role,
    ca,
    secret: sensitive(
      'k8s::server::resources::bootstrap::secret',
      z
        .string()
        .regex(/^[a-z0-9]{16}$/)
        .optional(),
    ),
    etcdMembers: flag('k8s::puppetdb_discovery', false)
      ? 1
      : lookup('k8s::server::etcd_servers', z.array(z.string())).length,
    isNode: flag('k8s::server::node_on_server', true),
  };
}

import type { JsonObject, JsonValue } from '@backstage/types';
import type {
  PuppetHost,
  PuppetRole,
  PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';
import { mapValues, pickBy, uniq } from 'lodash';
import { parametersOf, valueOf } from '../parameters';
import { asLiteral } from './hieraText';
import { keys } from './keys';
import type { WantedState } from './state';

type Stage = Pick<WantedState, 'spec' | 'moduleVersion' | 'versions'>;

/** The spec's own values that the host's catalog reads, as Hiera has to hold them. */
export function specData(stage: Stage, host: PuppetHost): JsonObject {
  const { spec, moduleVersion, versions = {} } = stage;
  const parameters = parametersOf(moduleVersion);
  const values = {
    ...spec.hiera,
    ...host.hiera,
    ...(Object.hasOwn(versions, host.name) && {
      [keys.version]: versions[host.name],
    }),
  };
  return literals(
    pickBy(values, (_, key) => parameters.get(key)?.roles.includes(host.role)),
  );
}

/** All but the sealed values of a host in a cluster that Slipway builds. */
export function hostData(wanted: WantedState, host: PuppetHost): JsonObject {
  const { spec } = wanted;
  const tag = tagOf(wanted);
  const usesDiscovery =
    valueOf(spec.hiera, 'k8s::puppetdb_discovery', wanted.moduleVersion) ===
    true;
  const serverData = (): JsonObject => ({
    // In 3.x the etcd class no longer inherits these.
    ...(wanted.moduleVersion === 3 && {
      'k8s::server::etcd::cluster_name': tag,
      'k8s::server::etcd::puppetdb_discovery_tag': tag,
    }),
    ...(!usesDiscovery && staticEtcd(wanted, host)),
    // The default is the first label, which two servers may share.
    'k8s::server::etcd::setup::etcd_name': host.name,
    'k8s::server::tls::api_addn_names': certificateNames(spec),
    ...(spec.manifests?.length ? { [keys.manifests]: spec.manifests } : {}),
  });
  return {
    [keys.role]: host.role,
    ...literals({
      // With a static list too, or a cluster that discovers by the default names would take these servers for its members.
      'k8s::puppetdb_discovery_tag': tag,
      'k8s::etcd_cluster_name': tag,
      ...(host.role === 'server' && serverData()),
    }),
    ...specData(wanted, host),
  };
}

/** What makes Puppet take Kubernetes off a host. */
export function absentData(
  role: PuppetRole,
  { isAdopted }: { isAdopted: boolean },
): JsonObject {
  if (role === 'node') return { [keys.ensure]: 'absent' };
  return {
    [keys.ensure]: 'absent',
    // Or the host would try to delete the add-ons through the API that it stops.
    'k8s::server::manage_resources': false,
    // This one does not follow k8s::ensure, and would leave the CAs' keys behind.
    ...(!isAdopted && { 'k8s::server::tls::ensure': 'absent' }),
  };
}

function staticEtcd(wanted: WantedState, host: PuppetHost): JsonObject {
  const servers = serverNamesOf(wanted.spec);
  return {
    'k8s::server::etcd_servers': servers.map(name => `https://${name}:2379`),
    // The module puts the host itself in front, and 2.x keeps duplicates.
    'k8s::server::etcd::setup::initial_cluster': servers
      .filter(name => name !== host.name)
      .map(name => `${name}=https://${name}:2380`),
    'k8s::server::etcd::setup::initial_cluster_state': 'new',
    'k8s::server::etcd::setup::initial_cluster_token': tagOf(wanted),
  };
}

/** The module leaves the control-plane URL's host out of the API's certificate. */
function certificateNames(spec: PuppetSpec): string[] {
  const url = URL.parse(String(spec.hiera['k8s::control_plane_url']));
  const address = url ? [url.hostname.replace(/^\[|\]$/g, '')] : [];
  return uniq([...address, ...serverNamesOf(spec)]);
}

/** Sorted, so that listing the hosts in another order restarts nothing. */
function serverNamesOf({ hosts }: PuppetSpec): string[] {
  return hosts
    .filter(({ role }) => role === 'server')
    .map(({ name }) => name)
    .sort();
}

function tagOf({ cluster }: WantedState): string {
  return `slipway-${cluster.name}`;
}

function literals(values: Record<string, JsonValue | undefined>): JsonObject {
  return mapValues(values, value => asLiteral(value ?? null));
}

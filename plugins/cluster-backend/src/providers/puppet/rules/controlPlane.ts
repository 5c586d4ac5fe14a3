import type { Finding } from '@slipway/plugin-cluster-common';
import { error, warning } from '../../shared/findings';
import { errorUnlessAdopted, type SpecContext } from './context';
import { serversOf, type View } from './View';

const urlKey = 'k8s::control_plane_url';

/** Where the API server listens, which `k8s::server::api_port` does not move. */
export function listeningPort(cluster: View): number {
  const flags = 'k8s::server::apiserver::arguments';
  return Number(cluster.flag(flags, 'secure_port') ?? 6443);
}

/** The host of the control-plane URL, an IPv6 address without its brackets. */
export function controlPlaneHost(cluster: View): string | undefined {
  return URL.parse(cluster.text(urlKey))?.hostname.replace(/^\[|\]$/g, '');
}

export function checkControlPlane(
  cluster: View,
  context: SpecContext,
): Finding[] {
  const path = cluster.pathOf(urlKey);
  const url = URL.parse(cluster.text(urlKey));
  if (!url) {
    const message = 'This is not a URL with a valid host and port.';
    return [error('control-plane-url', path, message)];
  }
  if (url.hostname === 'kubernetes') {
    const message = `Nothing gives the hosts an address for the bare name "kubernetes". Set ${urlKey} to a server, or to a load balancer in front of all of them.`;
    return [errorUnlessAdopted(context, 'control-plane-url', path, message)];
  }

  const host = cluster.spec.hosts.find(({ name }) => name === url.hostname);
  if (!host) return [];
  if (host.role === 'node') {
    const message = `${host.name} is a node, and runs no API server. Name a server or a load balancer.`;
    return [errorUnlessAdopted(context, 'control-plane-url', path, message)];
  }
  const port = listeningPort(cluster);
  if (Number(url.port || 443) !== port) {
    const message = `The API server on ${host.name} listens on port ${port}. Use https://${host.name}:${port}.`;
    return [errorUnlessAdopted(context, 'control-plane-url', path, message)];
  }
  const message = `Every host reaches the API through ${host.name}, so the other servers cannot stand in for it. Name a load balancer in front of all of them.`;
  return serversOf(cluster.spec).length > 1
    ? [warning('control-plane-single', path, message)]
    : [];
}

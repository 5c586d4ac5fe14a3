import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { rancherNetworkPlugins } from '@slipway/plugin-cluster-common/internal';
import { get, isEmpty, omit } from 'lodash';
import type { ReadResult } from '../../provider';
import { warning } from '../../shared/findings';
import { listOf } from '../../shared/suggest';
import { isMap } from '../settings';

const optionsPath = 'cloud_provider.openstackCloudProvider';

/** Keeps what RKE2 has too: the cloud provider's options, the network and the network plugin. */
export function fromRke({ items, findings }: ReadResult): ReadResult {
  const moved = findings.map(finding => ({
    ...finding,
    path: finding.path.replace(optionsPath, 'cloudProvider'),
  }));
  return {
    items: items.map(({ name, spec }) => ({
      name,
      spec: convert(spec, moved),
    })),
    // The rest are about settings and servers that are left out.
    findings: moved.filter(
      ({ path, severity }) =>
        severity !== 'error' ||
        /^($|cloudProvider|machines\.(?!servers))/.test(path),
    ),
  };
}

function convert(spec: JsonObject, findings: Finding[]): JsonObject {
  const cloudProvider = get(spec, optionsPath);
  const cni = rancherNetworkPlugins.find(
    plugin => plugin === get(spec, 'network.plugin'),
  );
  const { servers, ...machines } = isMap(spec.machines)
    ? spec.machines
    : ({} as JsonObject);
  const network = isMap(spec.network)
    ? omit(spec.network, cni ? ['plugin'] : [])
    : {};
  const lost = [
    ...Object.keys(omit(spec, 'cloud_provider', 'machines', 'network')),
    ...Object.keys(network).map(key => `network.${key}`),
  ];
  if (lost.length > 0) {
    findings.push(
      warning(
        'settings-left-out',
        '',
        `Left out RKE's own settings, which RKE2 does not read: ${listOf(lost)}.`,
      ),
    );
  }
  if (!isEmpty(servers)) {
    const message =
      'Left out the nodes. Rancher builds a new cluster on new servers: ask for pools, and move the workloads over.';
    findings.push(warning('settings-left-out', 'machines.pools', message));
  }
  return {
    spec: cni ? { rkeConfig: { machineGlobalConfig: { cni } } } : {},
    ...(!isEmpty(machines) && { machines }),
    ...(!isEmpty(cloudProvider) && { cloudProvider }),
  };
}

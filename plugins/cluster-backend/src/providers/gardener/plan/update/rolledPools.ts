import type { JsonObject, JsonValue } from '@backstage/types';
import { type Difference, valueAt } from '@slipway/plugin-cluster-common';
import { get, isEqual, pick } from 'lodash';
import { patternOf, poolAt, poolsAddress, withChanges } from '../../addresses';
import { minorOf } from '../../profile/versions';

const builtIntoNodes =
  /^spec\.(kubernetes|systemComponents|provider\.workers\[\]\.(machine|volume|dataVolumes|cri|kubernetes|providerConfig))\b/;

/** Of the given pools, those whose nodes this one change would replace. */
export function rolledPools(
  live: JsonObject,
  change: Difference,
  pools: string[],
): string[] {
  if (!builtIntoNodes.test(patternOf(change.address))) return [];
  const changed = withChanges(live, [change]);
  const own = poolAt(change.address);
  return pools.filter(
    name =>
      (own === undefined || own === name) &&
      !isEqual(makeOf(live, name, live), makeOf(changed, name, live)),
  );
}

/** What a node is made from. If any of it differs, the node is replaced. */
function makeOf(document: JsonObject, name: string, live: JsonObject): unknown {
  const pool = valueAt(document, [...poolsAddress, { name }]);
  // A pool's own setting replaces the cluster's whole.
  const effective = (key: string): JsonValue | undefined =>
    get(pool, ['kubernetes', key]) ??
    valueAt(document, ['spec', 'kubernetes', key]);
  const kubelet = effective('kubelet');
  const restartsForDns =
    (minorOf(String(get(live, 'spec.kubernetes.version'))) ?? 0) < 34 ||
    get(live, 'spec.kubernetes.kubeProxy.mode') === 'IPVS';
  return [
    minorOf(String(effective('version'))),
    pick(pool, 'machine.type', 'machine.image.name', 'machine.image.version'),
    pick(pool, 'volume.type', 'volume.size'),
    get(pool, 'cri.name', 'containerd'),
    pick(kubelet, 'kubeReserved', 'systemReserved', 'evictionHard'),
    get(kubelet, 'cpuManagerPolicy'),
    restartsForDns &&
      get(document, 'spec.systemComponents.nodeLocalDNS.enabled') === true,
    get(live, 'spec.provider.type') === 'openstack'
      ? pick(
          pool,
          'providerConfig.serverGroup',
          'providerConfig.additionalSecurityGroups',
        )
      : pick(pool, 'providerConfig', 'dataVolumes'),
  ];
}

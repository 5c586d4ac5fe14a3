import { escapeRegExp, get, isEqual } from 'lodash';
import {
  immutable,
  invalidValue,
  oneOf,
  required,
  unsupported,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import type { ProfileSpec, Shoot } from '../types';
import { checkCidr, contains } from './networkRules';
import { poolNamed } from './resolve';

const infrastructure = 'spec.provider.infrastructureConfig';
const controlPlane = 'spec.provider.controlPlaneConfig';
const fixed = ['floatingPoolName', 'floatingPoolSubnetName', 'networks'].map(
  field => `${infrastructure}.${field}`,
);

/** A region's own entries displace the general ones. */
function offeredIn(
  region: string,
  entries: Array<{ name: string; region?: string }> = [],
): string[] {
  const own = entries.filter(entry => entry.region === region);
  return (own.length ? own : entries.filter(entry => !entry.region)).map(
    ({ name }) => name,
  );
}

function checkConfigs(shoot: Shoot, profile: ProfileSpec): FieldError[] {
  const { region, networking } = shoot.spec;
  const constraints = profile.providerConfig?.constraints;
  const [poolPath, workersPath, balancerPath] = [
    `${infrastructure}.floatingPoolName`,
    `${infrastructure}.networks.workers`,
    `${controlPlane}.loadBalancerProvider`,
  ];
  const [pool, workers, balancer] = [poolPath, workersPath, balancerPath].map(
    path => String(get(shoot, path) ?? ''),
  );
  const pools = offeredIn(region, constraints?.floatingPools);
  const errors = oneOf(
    balancerPath,
    balancer,
    offeredIn(region, constraints?.loadBalancerProviders),
  );
  if (
    !pools.some(pattern =>
      new RegExp(`^${pattern.split('*').map(escapeRegExp).join('.*')}$`).test(
        pool,
      ),
    )
  )
    errors.push(unsupported(poolPath, pool, pools));
  if (!networking?.nodes)
    return [
      ...errors,
      required(
        'spec.networking.nodes',
        'a nodes CIDR must be provided for Openstack shoots',
      ),
    ];
  if (!workers)
    return [
      ...errors,
      required(
        workersPath,
        'must specify the network range for the worker network',
      ),
    ];
  if (!contains(networking.nodes, workers))
    errors.push(
      invalidValue(
        workersPath,
        workers,
        `must be a subset of "spec.networking.nodes" ("${networking.nodes}")`,
      ),
    );
  return [...errors, ...checkCidr(workersPath, workers)];
}

/** What the OpenStack extension's admission webhook checks. */
export function checkOpenStack(
  shoot: Shoot,
  old: Shoot | undefined,
  profile: ProfileSpec,
): FieldError[] {
  const { type, workers = [] } = shoot.spec.provider;
  if (type !== 'openstack' || !workers.length) return [];
  const missing = [infrastructure, controlPlane].find(
    path => !get(shoot, path),
  );
  if (missing)
    return [
      required(
        missing,
        `${missing.split('.').at(-1)} must be set for OpenStack shoots`,
      ),
    ];

  return [
    ...checkConfigs(shoot, profile),
    ...fixed
      .filter(path => old && !isEqual(get(old, path), get(shoot, path)))
      .map(path => immutable(path, get(shoot, path))),
    ...workers.flatMap(({ name, zones = [] }, index) => {
      const path = `spec.provider.workers[${index}].zones`;
      if (!zones.length)
        return [required(path, 'at least one zone must be configured')];
      const before = poolNamed(old, name)?.zones ?? [];
      return isEqual(zones.slice(0, before.length), before)
        ? []
        : [immutable(path, zones)];
    }),
  ];
}

import type { JsonObject } from '@backstage/types';
import {
  openShiftDefaults,
  type OpenShiftOptions,
} from '@slipway/plugin-cluster-common/internal';
import isEqual from 'lodash/isEqual';
import uniq from 'lodash/uniq';
import { textAt, valueAt, withMissing, withValues } from '../spec/paths';
import { machinesPath, paths } from './paths';

type Region = OpenShiftOptions['regions'][number];

const subnetPaths = [paths.controlPlaneSubnet, paths.computeSubnet];

export function regionOf(
  spec: JsonObject,
  offer: OpenShiftOptions | undefined,
): Region | undefined {
  return offer?.regions.find(({ name }) => name === textAt(spec, paths.region));
}

function chosenSubnets(spec: JsonObject, region?: Region): Region['subnets'] {
  return subnetPaths.flatMap(
    path =>
      region?.subnets.filter(({ name }) => name === textAt(spec, path)) ?? [],
  );
}

function machineNetworkOf(
  spec: JsonObject,
  region?: Region,
): JsonObject[] | undefined {
  const ranges = uniq(chosenSubnets(spec, region).map(({ cidr }) => cidr));
  return ranges.length > 0 ? ranges.map(cidr => ({ cidr })) : undefined;
}

/** The machine network follows the subnets, unless somebody has set another. */
function withMachineNetwork(
  before: JsonObject,
  after: JsonObject,
  offer: OpenShiftOptions,
): JsonObject {
  const current = valueAt(before, paths.machineNetwork);
  const follows =
    !current ||
    isEqual(current, machineNetworkOf(before, regionOf(before, offer)));
  return follows
    ? withValues(after, {
        [paths.machineNetwork]: machineNetworkOf(after, regionOf(after, offer)),
      })
    : after;
}

/** Subnets whose names say what they are for, or the only one. Any other choice is a person's. */
function evidentSubnets({ subnets }: Region): JsonObject {
  const pick = (hint: RegExp): Region['subnets'][number] | undefined => {
    const named = subnets.filter(({ name }) => hint.test(name));
    return [named, subnets].find(list => list.length === 1)?.[0];
  };
  const controlPlane = pick(/master|control/);
  const workers = pick(/worker|compute/);
  return controlPlane && controlPlane.network === workers?.network
    ? {
        [paths.network]: workers.network,
        [paths.controlPlaneSubnet]: controlPlane.name,
        [paths.computeSubnet]: workers.name,
      }
    : {};
}

export function withSubnet(
  spec: JsonObject,
  offer: OpenShiftOptions,
  path: string,
  name: string | undefined,
): JsonObject {
  const subnet = regionOf(spec, offer)?.subnets.find(
    each => each.name === name,
  );
  const changed = withValues(spec, {
    [path]: name,
    ...(subnet && { [paths.network]: subnet.network }),
  });
  return withMachineNetwork(spec, changed, offer);
}

/** Subnets and zones belong to one region, so those of the old one go. */
export function withRegion(
  spec: JsonObject,
  offer: OpenShiftOptions,
  name: string | undefined,
): JsonObject {
  const region = offer.regions.find(each => each.name === name);
  const zones = [
    paths.allMachines,
    machinesPath(paths.controlPlane),
    machinesPath(paths.workers),
  ].map(machines => `${machines}.zones`);
  const stale = [paths.network, ...subnetPaths, ...zones];
  const changed = withValues(spec, {
    [paths.region]: name,
    ...Object.fromEntries(stale.map(path => [path, undefined])),
    ...(region && evidentSubnets(region)),
  });
  return withMachineNetwork(spec, changed, offer);
}

/** Fills in what a spec lacks and the target makes plain. Source ranges are never among that. */
export function completeSpec(
  spec: JsonObject,
  offer: OpenShiftOptions,
): JsonObject {
  const based = withMissing(spec, {
    [paths.release]: offer.releases.at(0),
    [paths.baseDomain]: offer.baseDomain,
    [paths.publish]: offer.publish.includes('External')
      ? 'External'
      : offer.publish.at(0),
    [paths.credentialsMode]: 'Passthrough',
    [paths.serviceProject]: offer.serviceProject,
    [paths.hostProject]: offer.hostProject,
    [paths.region]: offer.regions.at(0)?.name,
    [`${paths.workers}.name`]: 'worker',
    [paths.workerCount]: openShiftDefaults.replicas,
  });
  const region = regionOf(based, offer);
  const placed = withMissing(based, region ? evidentSubnets(region) : {});
  return withMissing(placed, {
    [paths.machineNetwork]: machineNetworkOf(placed, region),
  });
}

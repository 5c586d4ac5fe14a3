import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  type Fact,
  type Plan,
} from '@slipway/plugin-cluster-common';
import {
  openShiftSpecSchema,
  type OpenShiftPool,
  type OpenShiftSpec,
  resolveOpenShiftSpec,
} from '@slipway/plugin-cluster-common/internal';
import type { Footprint } from '../provider';
import { parseLeniently } from '../shared/parseLeniently';
import { type Layout, layoutOf } from './resources';
import type { Site } from './Site';

export function specAfter({ intent }: Plan, previous: JsonObject): JsonObject {
  return intent.spec ?? applyPatch(previous, intent.patch ?? {});
}

function parse(spec: JsonObject): OpenShiftSpec {
  return parseLeniently(openShiftSpecSchema, spec).value;
}

export function layoutFor(
  site: Site,
  { name, spec }: { name: string; spec: JsonObject },
  infraId?: string,
): Layout {
  return layoutOf(site, { name, spec: parse(spec), infraId });
}

/** Less the bootstrap machine, which lives for under an hour. */
export function footprintOf(spec: JsonObject): Footprint {
  const { controlPlane, workers } = resolveOpenShiftSpec(parse(spec));
  const pools = spec.installConfig ? [controlPlane, workers] : [];
  return {
    machines: pools.map(({ machineType, replicas }) => ({
      type: machineType,
      min: replicas,
      max: replicas,
    })),
    awake: 1,
  };
}

export function factsOf(layout: Layout): Fact[] {
  const { name, baseDomain, publish, sourceRanges } = layout;
  const machines = ({ replicas, machineType, zones }: OpenShiftPool): string =>
    `${replicas} × ${machineType} in ${zones.join(', ') || layout.region}`;
  const ranges = (cidrs: string[]): string => cidrs.join(', ') || 'Nowhere';
  return [
    { label: 'Installed release', value: layout.release },
    { label: 'Domain', value: `${name}.${baseDomain}` },
    {
      label: 'Exposure',
      value: publish === 'External' ? 'Public' : 'Internal',
    },
    { label: 'Project', value: layout.projectID },
    {
      label: 'Network',
      value: `${layout.network} in ${layout.networkProjectID}`,
    },
    { label: 'Control plane', value: machines(layout.controlPlane) },
    { label: 'Workers', value: machines(layout.workers) },
    { label: 'API open to', value: ranges(sourceRanges.api) },
    { label: 'Applications open to', value: ranges(sourceRanges.ingress) },
  ];
}

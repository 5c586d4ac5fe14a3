import type { Size } from '@slipway/plugin-cluster-common';
import { sumBy, uniq } from 'lodash';
import { error } from '../../shared/findings';
import { type Layout, quotaOf, type Row } from '../resources';
import type { Site } from '../Site';
import { type Findings, gcpAt } from './Findings';
import { place, type Placement, type PoolKey, zonesOf } from './machines';
import { checkQuota } from './quota';

type Placements = Partial<Record<PoolKey, Placement>>;

const poolKeys: PoolKey[] = ['controlPlane', 'workers'];

/** Gives the layout with zones for both pools. */
export async function placePools(
  site: Site,
  given: Layout,
  findings: Findings,
  isArm: Partial<Record<PoolKey, boolean>> = {},
): Promise<{ layout: Layout; placements: Placements }> {
  const regionZones = await findings.ask(
    site.google.compute
      .region(site.serviceProject, given.region)
      .then(region => (region ? zonesOf(region) : [])),
  );
  if (regionZones?.length === 0) {
    const message = `Project ${site.serviceProject} has no region ${given.region}.`;
    findings.add(error('region-unknown', `${gcpAt}.region`, message));
  }
  const layout = { ...given };
  const placements: Placements = {};
  await Promise.all(
    poolKeys.map(async key => {
      const placement = regionZones?.length
        ? await findings.ask(
            place(site, given, key, { regionZones, isArm: isArm[key] }),
          )
        : undefined;
      placements[key] = placement;
      findings.add(...(placement?.findings ?? []));
      const { zones } = placement ?? given[key];
      // With none there is an error already, and any zone serves the other checks.
      const pinned = zones.length > 0 ? zones : [`${given.region}-b`];
      layout[key] = { ...given[key], zones: pinned };
    }),
  );
  return { layout, placements };
}

export async function checkQuotas(
  site: Site,
  layout: Layout,
  rows: Row[],
  placements: Placements,
  findings: Findings,
): Promise<void> {
  const cpus = new Map(
    poolKeys.map(key => [layout[key].machineType, placements[key]?.machine]),
  );
  const needs = quotaOf(rows, type => cpus.get(type)?.cpus ?? 0);
  await Promise.all(
    uniq([site.serviceProject, site.hostProject]).map(project =>
      findings.run(checkQuota(site, { project, region: layout.region }, needs)),
    ),
  );
}

export function sizeOf(layout: Layout, placements: Placements): Size {
  const total = (each: (key: PoolKey) => number = () => 1): Size['nodes'] => {
    const sum = sumBy(poolKeys, key => layout[key].replicas * each(key));
    return { min: sum, max: sum };
  };
  const masters = placements.controlPlane?.machine;
  const workers = placements.workers?.machine;
  if (!masters || !workers) return { nodes: total() };
  const machines = { controlPlane: masters, workers };
  return {
    nodes: total(),
    cpus: total(key => machines[key].cpus),
    memoryGiB: total(key => machines[key].memoryMb / 1024),
  };
}

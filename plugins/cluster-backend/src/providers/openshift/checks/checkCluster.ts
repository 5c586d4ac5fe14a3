import {
  type Finding,
  type OpenShiftSpec,
  resolveOpenShiftSpec,
  type Size,
} from '@slipway/plugin-cluster-common';
import { differenceBy, sortBy, sumBy, uniq, uniqBy } from 'lodash';
import { error, info } from '../../shared/findings';
import {
  type Layout,
  natCoverage,
  quotaOf,
  type Row,
  rowsOf,
  unknownInfraId,
} from '../resources';
import { isResourceName } from '../rules/names';
import type { Site } from '../Site';
import { type DisabledApis, disabledApis } from './apis';
import { checkPrivateZone, checkPublicZone } from './dns';
import { Findings, gcpAt } from './Findings';
import { place, type Placement, type PoolKey, zonesOf } from './machines';
import {
  checkPermissions,
  readingRights,
  rightsIn,
  writingRights,
} from './permissions';
import { checkQuota } from './quota';
import { checkSharing, checkSubnets } from './subnets';
import { checkPlace, checkPublish, checkRelease } from './target';

export interface Checked {
  findings: Finding[];
  /** Once the bootstrap machine has gone. */
  size: Size;
}

export interface CheckedCreate extends Checked {
  /** With a placeholder for the infrastructure id, and with the zones to pin. */
  layout: Layout;
  /** What the install would make. None if the spec does not say where. */
  rows: Row[];
  apisToEnable: DisabledApis[];
}

type Placements = Partial<Record<PoolKey, Placement>>;

const poolKeys: PoolKey[] = ['controlPlane', 'workers'];

/** The rules refuse far fewer. Past this, not even a table is drawn up. */
const mostMachines = 1000;

/** Every check that needs the target. The spec may have failed the rules. */
export async function checkCreate(
  site: Site,
  name: string,
  spec: OpenShiftSpec,
): Promise<CheckedCreate> {
  const given: Layout = {
    ...resolveOpenShiftSpec(spec),
    name,
    infraId: unknownInfraId,
    publicZone: site.publicZone,
  };
  const findings = new Findings();
  const misplaced = checkPlace(site, given);
  findings.all.push(
    ...checkRelease(site, given),
    ...checkPublish(site, given),
    ...misplaced,
  );
  if (misplaced.length > 0 || !canBeAskedAbout(given)) {
    const empty = { rows: [], apisToEnable: [], size: sizeOf(given, {}) };
    return { findings: findings.all, layout: given, ...empty };
  }

  const { controlPlane, compute } = spec.installConfig;
  const [{ layout, placements }, apisToEnable = [], nat] = await Promise.all([
    placePools(site, given, findings, {
      controlPlane: controlPlane?.architecture === 'arm64',
      workers: compute?.[0]?.architecture === 'arm64',
    }),
    findings.ask(disabledApis(site, site.google)),
    findings.ask(natCoverage(site.google, given)),
    findings.run(checkSharing(site)),
    findings.run(checkSubnets(site, given)),
    findings.run(checkPublicZone(site, given)),
    findings.run(checkPrivateZone(site, given)),
  ]);
  const rows = rowsOf(layout, nat?.withoutNat);
  const rights = [...readingRights(site), ...writingRights(site, rows)];
  for (const { project, apis } of apisToEnable) {
    const message = `Slipway will enable ${apis.join(', ')} in project ${project}, and will leave that so.`;
    findings.all.push(info('apis-to-enable', gcpAt, message));
    if (!site.readOnly) {
      rights.push(...rightsIn(project, ['serviceusage.services.enable']));
    }
  }
  await Promise.all([
    findings.run(checkPermissions(site, layout, rights)),
    checkQuotas(site, layout, rows, placements, findings),
  ]);
  const size = sizeOf(layout, placements);
  return { findings: tidy(findings), layout, rows, apisToEnable, size };
}

/** Checks what `after` has that `before` has not, and the rights to remove what it lacks. */
export async function checkScale(
  site: Site,
  before: Layout,
  after: Layout,
): Promise<Checked> {
  if (!canBeAskedAbout(after)) return { findings: [], size: sizeOf(after, {}) };
  const findings = new Findings();
  const { placements } = await placePools(site, after, findings);
  const [had, has] = [before, after].map(layout =>
    rowsOf(layout, []).filter(({ stage }) =>
      ['workers', 'ingress'].includes(stage),
    ),
  );
  const added = differenceBy(has, had, row => `${row.kind} ${row.name}`);
  const rights = writingRights(site, [...had, ...has]);
  await Promise.all([
    findings.run(checkPermissions(site, after, rights)),
    added.length > 0 && findings.run(checkSubnets(site, after)),
    checkQuotas(site, after, added, placements, findings),
  ]);
  return { findings: tidy(findings), size: sizeOf(after, placements) };
}

/** Only the rights to remove: a target that may no longer make clusters can still delete them. */
export async function checkDelete(
  site: Site,
  layout: Layout,
): Promise<Finding[]> {
  const findings = new Findings();
  const rights = writingRights(site, rowsOf(layout, [])).filter(
    ({ permission }) => /\.(delete|get|list|stop|.etIam)/.test(permission),
  );
  await findings.run(checkPermissions(site, layout, rights));
  return tidy(findings);
}

/** What is missing or malformed here, the rules report. */
function canBeAskedAbout(layout: Layout): boolean {
  const { controlPlane, workers } = layout;
  const names = [
    layout.projectID,
    layout.networkProjectID,
    layout.region,
    layout.network,
    layout.controlPlaneSubnet,
    layout.computeSubnet,
    controlPlane.machineType,
    workers.machineType,
  ];
  return (
    names.every(isResourceName) &&
    controlPlane.replicas > 0 &&
    workers.replicas >= 0 &&
    controlPlane.replicas + workers.replicas <= mostMachines
  );
}

async function placePools(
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
    findings.all.push(error('region-unknown', `${gcpAt}.region`, message));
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
      findings.all.push(...(placement?.findings ?? []));
      const { zones } = placement ?? given[key];
      // With none there is an error already, and any zone serves the other checks.
      const pinned = zones.length > 0 ? zones : [`${given.region}-b`];
      layout[key] = { ...given[key], zones: pinned };
    }),
  );
  return { layout, placements };
}

async function checkQuotas(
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

function sizeOf(layout: Layout, placements: Placements): Size {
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

/** Answers come in any order, and two checks may be refused in the same words. */
function tidy({ all }: Findings): Finding[] {
  return sortBy(
    uniqBy(all, ({ path, message }) => `${path} ${message}`),
    ['path', 'message'],
  );
}

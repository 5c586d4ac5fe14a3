import type { Finding, Size } from '@slipway/plugin-cluster-common';
import type { OpenShiftSpec } from '@slipway/plugin-cluster-common/internal';
import { differenceBy } from 'lodash';
import { info } from '../../shared/findings';
import {
  type Layout,
  layoutOf,
  natCoverage,
  type Row,
  rowsOf,
} from '../resources';
import { isResourceName } from '../rules/names';
import type { Site } from '../Site';
import { disabledApis } from './apis';
import { checkDomain, checkPrivateZone } from './dns';
import { Findings, gcpAt } from './Findings';
import {
  checkPermissions,
  readingRights,
  rightsIn,
  writingRights,
} from './permissions';
import { checkQuotas, placePools, sizeOf } from './pools';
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
}

/** The rules refuse far fewer. Past this, not even a table is drawn up. */
const mostMachines = 1000;

/** Every check that needs the target. The spec may have failed the rules. */
export async function checkCreate(
  site: Site,
  name: string,
  spec: OpenShiftSpec,
): Promise<CheckedCreate> {
  const given = layoutOf(site, { name, spec });
  const findings = new Findings();
  const misplaced = checkPlace(site, given);
  findings.add(
    ...checkRelease(site, given),
    ...checkPublish(site, given),
    ...misplaced,
  );
  if (misplaced.length > 0 || !canBeAskedAbout(given)) {
    const size = sizeOf(given, {});
    return { findings: findings.inOrder(), layout: given, rows: [], size };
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
    findings.run(checkDomain(site, given)),
    findings.run(checkPrivateZone(site, given)),
  ]);
  const rows = rowsOf(layout, nat?.withoutNat);
  const rights = [...readingRights(site), ...writingRights(site, rows)];
  for (const { project, apis } of apisToEnable) {
    const message = `Slipway will enable ${apis.join(', ')} in project ${project}, and will leave that so.`;
    findings.add(info('apis-to-enable', gcpAt, message));
    if (!site.readOnly) {
      rights.push(...rightsIn(project, ['serviceusage.services.enable']));
    }
  }
  await Promise.all([
    findings.run(checkPermissions(site, layout, rights)),
    checkQuotas(site, layout, rows, placements, findings),
  ]);
  const size = sizeOf(layout, placements);
  return { findings: findings.inOrder(), layout, rows, size };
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
  return { findings: findings.inOrder(), size: sizeOf(after, placements) };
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
  return findings.inOrder();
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

import type { JsonObject } from '@backstage/types';
import {
  type Finding,
  hasErrors,
  type Intent,
} from '@slipway/plugin-cluster-common';
import { cloneDeep, defaultsDeep, set } from 'lodash';
import type { ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error } from '../../shared/findings';
import { checkCreate } from '../checks';
import { installConfigFile } from '../export';
import { exists } from '../progress';
import { type Layout, listByProject } from '../resources';
import { checkSpec } from '../rules';
import type { Site } from '../Site';
import { factsOf } from '../spec';
import { joinFindings } from './findings';

/** After these, nothing of the spec has been read. */
const refusals = ['too-large', 'other-platform'];

export async function planCreate(
  site: Site,
  { name, spec: given = {} }: Intent,
): Promise<ProviderPlan> {
  const ruled = checkSpec(withTargetDefaults(site, given), name);
  if (ruled.findings.some(({ code = '' }) => refusals.includes(code))) {
    return { ...emptyPlan, findings: ruled.findings };
  }

  const { layout, rows, size, ...live } = await checkCreate(
    site,
    name,
    ruled.parsed,
  );
  const findings = joinFindings(
    [...(await checkNameIsFree(site, name)), ...ruled.findings],
    live.findings,
  );
  const spec = hasErrors(findings) ? ruled.spec : pin(ruled.spec, layout);
  const exposure = layout.publish === 'External' ? 'public' : 'internal';
  return {
    pinned: { spec },
    spec,
    findings,
    facts: factsOf(layout),
    size,
    changes: [
      {
        path: '',
        description: `Installs OpenShift ${layout.release} as the ${exposure} cluster ${name}, in project ${site.serviceProject} and the shared VPC of ${site.hostProject}.`,
        disruption: 'none',
      },
    ],
    resources: listByProject(rows),
    files: [installConfigFile({ name, spec })],
    unmodelled: ruled.unmodelled,
    references: ruled.references,
  };
}

function withTargetDefaults(site: Site, spec: JsonObject): JsonObject {
  const gcp = {
    projectID: site.serviceProject,
    networkProjectID: site.hostProject,
  };
  return defaultsDeep({}, spec, {
    release: site.config.releases[0].version,
    installConfig: { platform: { gcp } },
  });
}

async function checkNameIsFree(site: Site, name: string): Promise<Finding[]> {
  return exists(await site.records.find(name))
    ? [error('cluster-exists', 'name', `The cluster ${name} already exists.`)]
    : [];
}

/** Scaling and teardown find a machine by its pool's zones, so those may never float. */
function pin(spec: JsonObject, layout: Layout): JsonObject {
  const pinned = cloneDeep(spec);
  const pools = [
    ['controlPlane', layout.controlPlane],
    ['compute[0]', layout.workers],
  ] as const;
  for (const [at, { machineType, zones }] of pools) {
    set(pinned, `installConfig.${at}.platform.gcp.type`, machineType);
    set(pinned, `installConfig.${at}.platform.gcp.zones`, zones);
  }
  return pinned;
}

import { cleanStartAction } from '@slipway/plugin-cluster-common/internal';
import type { ProviderPlan } from '../../provider';
import type { ManagedCluster } from '../../records';
import { error } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { checkDelete, checkRelease } from '../checks';
import { cleanStartRefusal, needsCleanStart } from '../cleanStart';
import { readInstallation } from '../installer';
import { readProgress } from '../progress';
import { listByProject, rowsOf } from '../resources';
import type { Site } from '../Site';
import { Sizes } from '../size';
import { factsOf, layoutFor } from '../spec';

export async function planDelete(
  site: Site,
  cluster: ManagedCluster,
): Promise<Partial<ProviderPlan>> {
  const installation = await readInstallation(cluster.secrets);
  const layout = layoutFor(site, cluster, installation?.infraId);
  // Nothing is made before the installer has run.
  const rows = installation
    ? rowsOf(layout, []).filter(
        ({ stage }) => stage !== 'bootstrap' || !installation.isBootstrapped,
      )
    : [];
  const description = `Deletes the cluster ${cluster.name} from the projects ${layout.projectID} and ${layout.networkProjectID}, with its volumes, its load balancers and its registry's images. The VPC, the subnets, the public zone and a NAT that others need stay.`;
  return {
    findings: await checkDelete(site, layout),
    facts: factsOf(layout),
    size: await new Sizes(site.google).of(layout),
    changes: [{ path: '', description, disruption: 'destructive' }],
    resources: listByProject(rows),
  };
}

/** Names and quota are not checked again: the old install holds them until the run removes it. */
export async function planCleanStart(
  site: Site,
  cluster: ManagedCluster,
  action: string | undefined,
): Promise<Partial<ProviderPlan>> {
  if (action !== cleanStartAction) {
    const message = `There is no such action. ${suggest(action, [cleanStartAction])}`;
    return { findings: [error('action-unknown', 'action', message)] };
  }
  const { name, secrets } = cluster;
  if (
    !needsCleanStart(
      await readInstallation(secrets),
      await readProgress(secrets),
    )
  ) {
    return { findings: [error('not-expired', 'action', cleanStartRefusal)] };
  }

  const layout = layoutFor(site, cluster);
  const { findings = [], ...removal } = await planDelete(site, cluster);
  const description = `Removes all that the expired install of ${name} made, and installs the same spec anew, with a new infrastructure id and new certificates.`;
  return {
    ...removal,
    findings: [...checkRelease(site, layout), ...findings],
    changes: [
      { path: 'action', after: action, description, disruption: 'destructive' },
    ],
    resources: listByProject(rowsOf(layout)),
  };
}

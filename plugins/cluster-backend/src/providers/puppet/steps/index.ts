import { ConflictError, NotAllowedError } from '@backstage/errors';
import {
  type PuppetHost,
  puppetSteps,
} from '@slipway/plugin-cluster-common/internal';
import { mapValues } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { Step, StepContext } from '../../provider';
import { assertUnclaimed, dropClaimsExcept } from '../claims';
import { findCluster } from '../Cluster';
import { lastPushOf } from '../ledger';
import { retirementOf } from '../retirement';
import type { Site } from '../Site';
import {
  commitChange,
  commitNewToken,
  drain,
  isPartOfRotation,
  removeNodes,
  upgradeNodes,
} from './change';
import { adopt, commitCluster, creatable, generateSecrets } from './create';
import { approvedTransition, assertSoundSpec } from './guards';
import { removeData, retire } from './remove';

type SiteStep = (site: Site, step: StepContext) => ReturnType<Step>;

const steps: Record<string, SiteStep> = {
  [puppetSteps.verify.id]: verify,
  [puppetSteps.secrets.id]: generateSecrets,
  [puppetSteps.drain.id]: drain,
  [puppetSteps.commit.id]: (site, step) =>
    step.plan.intent.operation === 'create'
      ? commitCluster(site, step)
      : commitChange(site, step),
  [puppetSteps.upgradeNodes.id]: upgradeNodes,
  [puppetSteps.removeNodes.id]: removeNodes,
  [puppetSteps.rotateToken.id]: commitNewToken,
  [puppetSteps.adopt.id]: adopt,
  [puppetSteps.retire.id]: retire,
  [puppetSteps.removeData.id]: removeData,
};

export function stepsOf(site: Site): Record<string, Step> {
  return mapValues(steps, (run): Step => async step => {
    step.signal.throwIfAborted();
    if (site.readOnly) throw new NotAllowedError('This target is read-only.');
    return run(site, step);
  });
}

/** Whatever would stop the commit stops the request here, before a node is drained. */
async function verify(site: Site, step: StepContext): Promise<void> {
  const { git } = site;
  const { operation } = step.plan.intent;
  await step.log(`Checking ${git.description}.`);
  const [missing] = await git.missingRights();
  if (missing) throw new ConflictError(`The target may not ${missing}.`);
  // Checking the rights has just fetched it.
  const head = await git.head({ maxAgeMs: 10_000 });

  const last = await lastPushOf(step.secrets);
  if (
    last?.review &&
    last.requestId !== step.requestId &&
    !(await git.holds(last, head))
  ) {
    await step.log(`Nobody has merged ${last.review}. Abandon it.`);
  }
  if (operation === 'create') {
    await creatable(site, step, head);
  } else if (operation !== 'adopt') {
    await dropClaimsExcept(step, await verifiedHosts(site, step, head));
  }
}

/** Checks a request for a cluster that exists, and gives the hosts that it concerns. */
async function verifiedHosts(
  site: Site,
  step: StepContext,
  head: Snapshot,
): Promise<PuppetHost[]> {
  const { operation, name } = step.plan.intent;
  if (operation === 'delete') {
    const cluster = await findCluster(site, name, step.clusterId);
    if (!cluster) return [];
    const { hosts } = await retirementOf(site, head, cluster);
    return [...cluster.spec.hosts, ...hosts];
  }
  const isRotation = operation === 'operate';
  const { last, joining, leaving } = await approvedTransition(
    site,
    step,
    head,
    isRotation ? isPartOfRotation : undefined,
  );
  if (!isRotation) {
    await assertSoundSpec(site, step);
    await assertUnclaimed(site, step, joining);
  }
  return [...last.spec.hosts, ...leaving];
}

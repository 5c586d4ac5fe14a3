import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  checkPatch,
  differencesBetween,
  type Finding,
  hasErrors,
  patchFor,
} from '@slipway/plugin-cluster-common';
import { puppetSteps } from '@slipway/plugin-cluster-common/internal';
import { differenceWith, isEqual } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { ProviderPlan } from '../../provider';
import { warning } from '../../shared/findings';
import type { Cluster } from '../Cluster';
import { isAdopted } from '../ledger';
import { previewFiles } from '../repository';
import { checkSpec, pathsToReview } from '../rules';
import type { Site } from '../Site';
import type { Transition } from '../transition';
import { examine } from './examine';
import { checkControlPlane, contextOf, namesOf, summaryOf } from './parts';

export async function planUpdate(
  site: Site,
  head: Snapshot,
  cluster: Cluster,
  patch: JsonObject = {},
): Promise<Partial<ProviderPlan>> {
  const { moduleVersion, defaults } = site.config;
  const before = cluster.spec;
  const context = {
    ...(await contextOf(site, cluster.name)),
    previous: before,
    isAdopted: isAdopted(cluster.made),
  };
  const checked = checkSpec(applyPatch(before, patch), context);
  const known = checkSpec(before, context).findings.filter(
    ({ severity }) => severity !== 'error',
  );
  const findings = [
    ...checkPatch(before, patch),
    ...differenceWith(checked.findings, known, isEqual),
  ];
  const { spec } = checked;
  if (!spec) return { findings };

  const { transition, ...examined } = await examine(site, head, cluster, spec);
  findings.push(
    ...(context.isAdopted ? [] : checkControlPlane(site, context, spec)),
    ...examined.findings,
    ...(transition ? warnOfToken(transition) : []),
  );
  const differences = differencesBetween(before, spec);
  return {
    ...summaryOf(site, spec),
    // A patch that only puts back drift changes no approved value, and must still reach the provider.
    pinned: { patch: differences.length > 0 ? patchFor(differences) : patch },
    findings,
    changes: examined.changes,
    unmodelled: pathsToReview(before, spec, { moduleVersion, defaults }),
    files:
      transition && !hasErrors(findings)
        ? await previewFiles(head, transition.last)
        : [],
    skippedSteps: transition && skippedBy(transition),
  };
}

function warnOfToken({ leaving, last }: Transition): Finding[] {
  const advice = last.adopted
    ? 'Change it in the control repository afterwards.'
    : "Rotate it afterwards, on the cluster's page.";
  const message = `The bootstrap token stays on ${namesOf(leaving)}, and lets a host join again. ${advice}`;
  return leaving.length > 0 ? [warning('token-exposed', 'hosts', message)] : [];
}

function skippedBy({ leaving, upgrade }: Transition): string[] {
  const { drain, upgradeNodes, removeNodes } = puppetSteps;
  return [
    ...(leaving.length > 0 ? [] : [drain.id, removeNodes.id]),
    ...(upgrade ? [] : [upgradeNodes.id]),
  ];
}

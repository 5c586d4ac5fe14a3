import type { Change, Finding } from '@slipway/plugin-cluster-common';
import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, formatPath, info, warning } from '../../shared/findings';
import { confirmationAnnotation, isDeletionConfirmed } from '../confirmation';
import { findPlannedShoot, shootMissing } from '../plannedShoot';
import { planAround } from '../planAround';
import type { Project } from '../Project';
import { markAnnotation } from '../shoot';
import type { LiveShoot } from '../status/liveShoot';
import { handOverFrom } from './handOver';
import { writersOf } from './writers';

const marking: Change = {
  path: '',
  description: `Slipway starts managing the cluster as it is, and puts the annotation ${markAnnotation} on its Shoot.`,
  disruption: 'none',
};

const unconfirming: Change = {
  path: 'action',
  after: removeDeletionConfirmation,
  description:
    'Takes off the deletion confirmation, so that Gardener guards the cluster against deletion again.',
  disruption: 'none',
};

export async function planAdopt(
  project: Project,
  input: PlanInput,
): Promise<ProviderPlan> {
  const { name, action } = input.intent;
  const found = await findPlannedShoot(project, input);
  if (!found) return { ...emptyPlan, findings: [shootMissing(name)] };

  const { object, shoot } = found;
  const unconfirms = action === removeDeletionConfirmation;
  const { findings, files } = handOverFrom(writersOf(object), name);
  return {
    ...(await planAround(project, found)),
    findings: [
      ...checkAction(action),
      ...checkShoot(shoot, unconfirms),
      ...findings,
    ],
    changes: unconfirms ? [marking, unconfirming] : [marking],
    files,
  };
}

function* checkAction(action: string | undefined): Generator<Finding> {
  if (action && action !== removeDeletionConfirmation) {
    yield error(
      'action-unknown',
      'action',
      `The only action of an adoption is ${removeDeletionConfirmation}.`,
    );
  }
}

function* checkShoot(
  shoot: LiveShoot,
  unconfirms: boolean,
): Generator<Finding> {
  const { name, annotations, deletionTimestamp } = shoot.metadata;
  const pathOf = (key: string): string =>
    formatPath(['metadata', 'annotations', key]);

  if (deletionTimestamp) {
    yield error(
      'cluster-deleting',
      'name',
      `The Shoot ${name} is being deleted, so it cannot be adopted.`,
    );
    return;
  }
  if (annotations[markAnnotation]) {
    yield warning(
      'mark-present',
      pathOf(markAnnotation),
      "The Shoot already has Slipway's mark: it was released, or another portal manages it. Adopting replaces the mark, so make sure that no other portal does.",
    );
  }
  if (isDeletionConfirmed(shoot)) {
    const path = pathOf(confirmationAnnotation);
    yield unconfirms
      ? info(
          'deletion-confirmed',
          path,
          'The deletion confirmation will be taken off. A tool that still has it in its source would set it again.',
        )
      : warning(
          'deletion-confirmed',
          path,
          'A deletion confirmation was left set, so a single "terraform destroy" or "kubectl delete" deletes the cluster. This adoption can take it off.',
        );
  }
}

import type { ProviderDeclaration, StepDeclaration } from '../declarations';

export const gardenerSteps = {
  verify: {
    id: 'cluster:gardener:verify',
    title: 'Verify access to the project',
    description:
      "Checks that the target's credentials work and hold the rights that the request needs. Changes nothing.",
  },
  apply: {
    id: 'cluster:gardener:apply',
    title: 'Apply the Shoot',
    description: 'Writes the Shoot as the approved plan says. Safe to repeat.',
  },
  change: {
    id: 'cluster:gardener:change',
    title: 'Change the Shoot',
    description:
      'Makes the approved changes in the live Shoot, and keeps everything else in it. Safe to repeat.',
  },
  operate: {
    id: 'cluster:gardener:operate',
    title: 'Start the operation',
    description:
      'Asks Gardener for the approved operation, unless it has already been asked.',
  },
  mark: {
    id: 'cluster:gardener:mark',
    title: 'Mark the Shoot as managed',
    description:
      "Puts Slipway's mark on the Shoot, and leaves its spec as it is. Safe to repeat.",
  },
  confirmDeletion: {
    id: 'cluster:gardener:confirm-deletion',
    title: 'Confirm the deletion',
    description:
      'Sets the annotation without which Gardener refuses to delete a Shoot. Safe to repeat.',
  },
  delete: {
    id: 'cluster:gardener:delete',
    title: 'Delete the Shoot',
    description:
      'Deletes the Shoot that the plan was made for, and no other of its name. Safe to repeat.',
  },
} as const satisfies Record<string, StepDeclaration>;

export const gardenerDeclaration: ProviderDeclaration = {
  id: 'gardener',
  title: 'Gardener',
  operations: {
    create: [gardenerSteps.verify, gardenerSteps.apply],
    update: [gardenerSteps.verify, gardenerSteps.change],
    operate: [gardenerSteps.verify, gardenerSteps.operate],
    adopt: [gardenerSteps.verify, gardenerSteps.mark],
    release: [],
    delete: [
      gardenerSteps.verify,
      gardenerSteps.confirmDeletion,
      gardenerSteps.delete,
    ],
  },
};

/**
 * The `action` of an `adopt` that also takes off a deletion confirmation. A
 * plan offers it with a finding of the code `deletion-confirmed`.
 */
export const removeDeletionConfirmation = 'remove-deletion-confirmation';

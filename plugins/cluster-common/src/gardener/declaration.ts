import type { ProviderDeclaration, StepDeclaration } from '../declarations';

/** @public */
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
} as const satisfies Record<string, StepDeclaration>;

/** @public */
export const gardenerDeclaration: ProviderDeclaration = {
  id: 'gardener',
  title: 'Gardener',
  operations: { create: [gardenerSteps.verify, gardenerSteps.apply] },
};

import type { Shoot, ShootSpec } from '../types';

/** What a Shoot gains once it has a seed. */
export function scheduledSpec(
  { metadata, spec }: Shoot,
  project: string,
): Partial<ShootSpec> {
  return {
    seedName: spec.seedName ?? 'stand-in',
    dns: {
      domain: `${metadata.name}.${project}.stand-in.example`,
      ...spec.dns,
    },
    networking: {
      ...(spec.provider.workers?.length ? { pods: '100.96.0.0/11' } : {}),
      services: '100.64.0.0/13',
      ...spec.networking,
    },
  };
}

export function needsThreeZones({ spec }: Shoot): boolean {
  return spec.controlPlane?.highAvailability?.failureTolerance?.type === 'zone';
}

export const noSeedFits =
  "Failed to schedule Shoot: none of the 1 seeds has at least 3 zones for hosting a shoot control plane with failure tolerance type 'zone'";

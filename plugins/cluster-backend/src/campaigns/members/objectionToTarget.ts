import type { ConnectedTarget } from '../../targets/Targets';

export function objectionToTarget(
  target: ConnectedTarget | undefined,
): string | undefined {
  if (!target) return 'Its target is no longer in the config.';
  return target.readOnly ? 'Its target is read-only.' : undefined;
}

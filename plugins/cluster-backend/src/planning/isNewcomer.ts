import type { Intent } from '@slipway/plugin-cluster-common';

/** Whether a pinned intent is about a cluster that has no row yet: a create, or an adoption from a state file. */
export function isNewcomer({ operation, spec }: Intent): boolean {
  return (
    operation === 'create' || (operation === 'adopt' && spec !== undefined)
  );
}

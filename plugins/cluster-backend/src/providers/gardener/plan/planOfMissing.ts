import type { ProviderPlan } from '../../provider';
import { shootMissing } from '../plannedShoot';

export function planOfMissing(name: string): ProviderPlan {
  return {
    pinned: {},
    findings: [shootMissing(name)],
    facts: [],
    changes: [],
    unmodelled: [],
    files: [],
  };
}

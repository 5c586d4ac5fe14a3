import {
  RiCheckboxCircleLine,
  RiCloseCircleLine,
  RiEyeOffLine,
  RiKeyLine,
  RiLockLine,
} from '@remixicon/react';
import type { Target, TargetCheckup } from '@slipway/plugin-cluster-common';
import type { StatusWord } from '../ui/StatusLabel';

/** The worst that can be said of it. */
export function verdictOn(
  { observed }: Target,
  { reachable, missingRights, credentials }: TargetCheckup,
): StatusWord {
  if (credentials?.state === 'expired') {
    return { label: 'Credentials expired', tone: 'bad', icon: RiKeyLine };
  }
  if (!reachable) {
    return { label: 'Cannot be used', tone: 'bad', icon: RiCloseCircleLine };
  }
  if (missingRights.length > 0) {
    return { label: 'Lacks rights', tone: 'warning', icon: RiLockLine };
  }
  if (credentials?.state === 'expiring') {
    const label = 'Credentials expire soon';
    return { label, tone: 'warning', icon: RiKeyLine };
  }
  return observed
    ? { label: 'Ready', tone: 'good', icon: RiCheckboxCircleLine }
    : { label: 'Not observed', tone: 'warning', icon: RiEyeOffLine };
}

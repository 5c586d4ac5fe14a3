import { toError } from '@backstage/errors';
import { FindingsError } from '../http/FindingsError';
import { error } from '../providers/shared/findings';
import type { ConnectedTarget, Targets } from './Targets';

/** The target that a body names. An unknown one is a wrong field there, not a wrong address. */
export function namedTarget(targets: Targets, name: string): ConnectedTarget {
  try {
    return targets.get(name);
  } catch (failure) {
    throw new FindingsError([
      error('target-unknown', 'target', toError(failure).message),
    ]);
  }
}

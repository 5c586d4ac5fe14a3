import { isEqual } from 'lodash';
import type { Strategy } from '../../kubernetes/objects';
import type { Store } from '../../kubernetes/Store';
import type { Generation, Shoot } from '../types';

export function shootStrategy(
  _generation: Generation,
  _store: Store,
): Strategy<Shoot> {
  return {
    shape: 'any',
    admit(shoot: Shoot, old: Shoot | undefined): void {
      if (old && !isEqual(shoot.spec, old.spec))
        shoot.metadata.generation = (old.metadata.generation ?? 0) + 1;
    },
    admitDelete: () => undefined,
    warnings: () => [],
  };
}

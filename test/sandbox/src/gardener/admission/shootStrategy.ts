import { forbidden } from '../../kubernetes/errors';
import type { Strategy } from '../../kubernetes/objects';
import type { Store } from '../../kubernetes/Store';
import { shoots } from '../resources';
import {
  deletionConfirmation,
  finalizer,
  type Generation,
  type Shoot,
} from '../types';
import { applyDefaults } from './defaults';
import { shootShape } from './shootShape';
import { stages } from './stages';
import { minorOf } from './versions';

const confirmedBy = 'deletion.gardener.cloud/confirmed-by';
const createdBy = 'gardener.cloud/created-by';

function isConfirmed({ metadata }: Shoot): boolean {
  return /^(1|t|T|true|True|TRUE)$/.test(
    metadata.annotations?.[deletionConfirmation] ?? '',
  );
}

function recordAuthors(
  shoot: Shoot,
  old: Shoot | undefined,
  user: string,
): void {
  const before = old?.metadata.annotations;
  const annotations: Record<string, string> = {
    ...shoot.metadata.annotations,
    [createdBy]: before?.[createdBy] ?? user,
  };
  if (isConfirmed(shoot))
    annotations[confirmedBy] = before?.[confirmedBy] ?? user;
  else delete annotations[confirmedBy];
  shoot.metadata.annotations = annotations;
}

function guardFinalizer({ metadata }: Shoot, old: Shoot | undefined): void {
  const { type, state } = old?.status?.lastOperation ?? {};
  const removed =
    old?.metadata.finalizers?.includes(finalizer) &&
    !metadata.finalizers?.includes(finalizer);
  if (removed && !(type === 'Delete' && state === 'Succeeded')) {
    throw forbidden(
      shoots,
      metadata.name,
      `finalizer "${finalizer}" cannot be removed because shoot deletion has not completed successfully yet`,
    );
  }
}

/** Gardener's defaulting and admission of Shoots, as the given generation does them. */
export function shootStrategy(
  generation: Generation,
  store: Store,
  dualApproval: boolean,
): Strategy<Shoot> {
  return {
    shape: shootShape(generation),
    admit(shoot: Shoot, old: Shoot | undefined, user: string): void {
      applyDefaults(shoot, generation);
      recordAuthors(shoot, old, user);
      stages[generation].forEach(stage =>
        stage({ generation, store, shoot, old, user }),
      );
      guardFinalizer(shoot, old);
    },
    admitDelete(shoot: Shoot, user: string): void {
      if (!isConfirmed(shoot))
        throw forbidden(
          shoots,
          shoot.metadata.name,
          `must have a "${deletionConfirmation}" annotation to delete`,
        );
      if (dualApproval && shoot.metadata.annotations?.[confirmedBy] === user)
        throw forbidden(
          shoots,
          shoot.metadata.name,
          'you are not allowed to both confirm the deletion and send the actual DELETE request - another subject must perform the deletion',
        );
    },
    warnings({ spec }: Shoot): string[] {
      return spec.cloudProfileName && minorOf(spec.kubernetes.version) >= 33
        ? [
            'spec.cloudProfileName is deprecated and is forbidden from Kubernetes 1.34. Use spec.cloudProfile.name instead.',
          ]
        : [];
    },
  };
}

import type { LiveShoot } from './status/liveShoot';

/** Gardener refuses to delete a Shoot without it. */
export const confirmationAnnotation = 'confirmation.gardener.cloud/deletion';

/** The request that set the confirmation. Gardener's own note names an account, which other tools may share. */
export const confirmedForAnnotation = 'slipway.io/confirmed-for';

export function isDeletionConfirmed({ metadata }: LiveShoot): boolean {
  // The spellings that Go's ParseBool takes.
  return /^(1|t|T|true|True|TRUE)$/.test(
    metadata.annotations[confirmationAnnotation] ?? '',
  );
}

/** Gardener keeps the name of whoever confirmed first. */
export function confirmerOf({ metadata }: LiveShoot): string | undefined {
  return metadata.annotations['deletion.gardener.cloud/confirmed-by'];
}

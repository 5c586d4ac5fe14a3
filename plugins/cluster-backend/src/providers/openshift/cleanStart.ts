import { haveCertificatesExpired, type Installation } from './installer';
import type { Progress } from './progress';

export const cleanStartAdvice =
  'Request a "Clean start" on the cluster\'s page, which removes what was made and installs anew, or delete the cluster.';

export const cleanStartRefusal =
  "A clean start is for an install whose certificates expired before bootstrap had finished. Retry this cluster's request instead, or delete it.";

/** Also after a clean start that stopped between discarding the old files and making new ones. */
export function needsCleanStart(
  installation: Installation | undefined,
  progress: Progress | undefined,
): boolean {
  return (
    progress?.phase === 'creating' &&
    (!installation || haveCertificatesExpired(installation))
  );
}

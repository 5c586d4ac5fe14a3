import { error, warning } from '../../../shared/findings';
import { listOf } from '../../../shared/suggest';
import type { Version } from '../../profile/schema';
import {
  classify,
  isPartial,
  nearestVersion,
  type Offered,
} from '../../profile/versions';
import type { Findings } from './context';

interface VersionChoice {
  path: string;
  /** Such as "Kubernetes" or "ubuntu". */
  product: string;
  version: string | undefined;
  /** Every version in the profile. */
  known: Version[];
  /** Those that would do here, newest first. */
  valid: Offered[];
  now: Date;
}

export function* checkVersion(choice: VersionChoice): Findings {
  const { path, product, version = '', known, valid, now } = choice;
  const entry = known.find(each => each.version === version);
  const chosen = valid.find(each => each.version === version);
  const subject = `${product} ${version}`.trim();

  if (!chosen) {
    const advice = adviseVersion(version, valid);
    if (entry) {
      const state =
        classify(entry, now) === 'expired'
          ? 'has expired'
          : 'is not available yet';
      yield error(
        'version-unavailable',
        path,
        `${subject} ${state}. ${advice}`,
      );
    } else if (isPartial(version)) {
      yield error(
        'version-unknown',
        path,
        `No supported version matches ${subject}, so name one in full. ${advice}`,
      );
    } else {
      yield error(
        'version-unknown',
        path,
        `${subject} is not on offer. ${advice}`,
      );
    }
  } else if (chosen.classification === 'preview') {
    yield warning(
      'version-preview',
      path,
      `${subject} is a preview, not yet recommended for production.`,
    );
  } else if (chosen.classification === 'deprecated') {
    const end = chosen.expiresAt
      ? ` It expires on ${chosen.expiresAt.slice(0, 10)}, and Gardener then upgrades the cluster by force.`
      : '';
    const better = nearestVersion(
      version,
      valid.filter(each => each.classification === 'supported'),
    );
    const advice = better ? ` The nearest supported version is ${better}.` : '';
    yield warning(
      'version-deprecated',
      path,
      `${subject} is deprecated.${end}${advice}`,
    );
  }
}

export function adviseVersion(wanted: string, valid: Offered[]): string {
  const nearest = nearestVersion(wanted, valid);
  if (!nearest) return 'None is on offer that fits.';
  return valid.length === 1
    ? `Use ${nearest}.`
    : `The nearest is ${nearest}. Valid values: ${listOf(valid.map(({ version }) => version))}.`;
}

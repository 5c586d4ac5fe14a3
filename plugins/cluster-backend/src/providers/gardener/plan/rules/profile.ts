import { error, warning } from '../../../shared/findings';
import { suggest } from '../../../shared/suggest';
import { sizeOf } from '../../describe';
import { profileKinds } from '../../profile/schema';
import { compareVersions, minorOf, offered } from '../../profile/versions';
import { profileReferenceOf, workerPath, workersOf } from '../../shoot';
import {
  checkChoice,
  type Findings,
  type ProfileContext,
  required,
  type RuleContext,
} from './context';
import { checkVersion } from './versions';

/** How many minors a pool's kubelet may lag behind the control plane. */
const maxSkew = 3;

export function* checkProfileReference({
  spec,
  profile,
  otherProfiles,
}: RuleContext): Findings {
  if (spec.cloudProfile && spec.cloudProfileName) {
    yield error(
      'profile-twice',
      'spec.cloudProfileName',
      'A new cluster may name its profile only once. Remove this field and keep spec.cloudProfile.',
    );
  }
  if (profile) return;

  const reference = profileReferenceOf(spec);
  const all = otherProfiles ?? [];
  const ofType = all.filter(({ type }) => type === spec.provider?.type);
  const names = (ofType.length > 0 ? ofType : all)
    .filter(({ kind }) => kind === (reference?.kind ?? 'CloudProfile'))
    .map(({ name }) => name);

  if (!reference) {
    yield required('spec.cloudProfile.name', suggest(undefined, names));
  } else if (!profileKinds.some(kind => kind === reference.kind)) {
    yield* checkChoice(
      {
        path: 'spec.cloudProfile.kind',
        noun: 'kind of profile',
        code: 'profile-unknown',
      },
      reference.kind,
      profileKinds,
    );
  } else if (otherProfiles) {
    const { kind, name, path } = reference;
    const namesake = all.find(each => each.name === name);
    const advice = namesake
      ? `Set spec.cloudProfile to {kind: ${namesake.kind}, name: ${name}}.`
      : suggest(name, names);
    yield error(
      'profile-unknown',
      path,
      `There is no ${kind} "${name}". ${advice}`,
    );
  } else {
    yield warning(
      'profile-unreadable',
      reference.path,
      "The target's credentials may not read this profile, so versions and machines were neither checked against it nor pinned.",
    );
  }
}

export function* checkProfile(context: ProfileContext): Findings {
  const { spec, profile } = context;
  const type = spec.provider?.type;
  if (type !== profile.type) {
    yield error(
      'provider-mismatch',
      'spec.provider.type',
      `The profile ${profile.name} is for ${profile.type}. Use that type, or another profile.`,
    );
  }
  yield* checkChoice(
    { path: 'spec.region', noun: 'region', code: 'region-unknown' },
    spec.region,
    profile.regions.map(({ name }) => name),
  );
  yield* checkKubernetesVersions(context);

  const limit = profile.limits?.maxNodesTotal ?? Infinity;
  const { min } = sizeOf(spec).nodes;
  if (min > limit) {
    yield error(
      'too-many-nodes',
      'spec.provider.workers',
      `The pools' minimums add up to ${min} nodes. Lower them to ${limit}, the most that this profile allows.`,
    );
  }
}

function* checkKubernetesVersions({
  spec,
  profile,
  now,
}: ProfileContext): Findings {
  const known = profile.kubernetes.versions;
  const choice = {
    product: 'Kubernetes',
    known,
    valid: offered(known, now),
    now,
  };
  const version = spec.kubernetes?.version;
  yield* checkVersion({ ...choice, path: 'spec.kubernetes.version', version });

  for (const [index, worker] of workersOf(spec).entries()) {
    const own = worker.kubernetes?.version;
    if (!own || own === version) continue;
    const path = `${workerPath(index)}.kubernetes.version`;
    const lag = (minorOf(version) ?? NaN) - (minorOf(own) ?? NaN);
    if (lag > maxSkew || (version && compareVersions(own, version) > 0)) {
      yield error(
        'version-skew',
        path,
        `A pool may be up to ${maxSkew} minor versions behind the control plane, and never ahead. Use ${version}.`,
      );
    } else {
      yield* checkVersion({ ...choice, path, version: own });
    }
  }
}

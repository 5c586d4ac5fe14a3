import {
  type Release,
  type SupportState,
  supportStateSchema,
} from '@slipway/plugin-cluster-common';
import { groupBy, sortBy, sumBy, uniq } from 'lodash';
import { DateTime } from 'luxon';
import { coerce, compare } from 'semver';
import type { Count } from './overviewStore';
import type { SupportAnswer } from './SupportCache';

type Answered = Count<'target' | 'provider' | 'minor' | 'version'> & {
  answer: SupportAnswer;
};

const notice = { days: 90 };

const stateOfClassification: Record<string, SupportState | undefined> = {
  supported: 'supported',
  preview: 'supported',
  deprecated: 'ending',
  expired: 'ended',
  'end of life': 'ended',
  unsupported: 'ended',
};

/** The date comes first, since it may have passed since the target answered. */
function judge(answer: SupportAnswer, now: DateTime): Release['support'] {
  if (!answer || answer === 'pending') {
    return { state: answer ?? 'unknown' };
  }
  const { classification, endsAt } = answer;
  const endsBy = (time: DateTime): boolean =>
    endsAt !== undefined && DateTime.fromISO(endsAt) <= time;
  const state = stateOfClassification[classification] ?? 'unknown';
  if (state === 'ended' || endsBy(now)) {
    return { state: 'ended', endsAt };
  }
  return { state: endsBy(now.plus(notice)) ? 'ending' : state, endsAt };
}

function worstOf(counts: Answered[], now: DateTime): Release['support'] {
  const judged = sortBy(
    counts.map(({ target, answer }) => ({ target, ...judge(answer, now) })),
    ({ state }) => supportStateSchema.options.indexOf(state),
    'endsAt',
    'target',
  );
  const [{ state, endsAt }] = judged;
  const agreeing = judged.filter(each => each.state === state);
  const targets = uniq(agreeing.map(({ target }) => target));
  return {
    state,
    endsAt,
    targets: agreeing.length < judged.length ? targets : undefined,
  };
}

/** Joins targets and builds, as the list's filter of a provider and a version does. */
export function releasesOf(counts: Answered[], now: DateTime): Release[] {
  // A version that has a minor has a number.
  const numbered = counts.map(count => ({
    ...count,
    version: coerce(count.version)!.version,
  }));
  return Object.values(
    groupBy(numbered, ({ provider, version }) => `${provider} ${version}`),
  )
    .map(same => ({
      provider: same[0].provider,
      minor: same[0].minor,
      version: same[0].version,
      clusters: sumBy(same, 'clusters'),
      support: worstOf(same, now),
    }))
    .sort(
      (a, b) =>
        compare(a.version, b.version) || a.provider.localeCompare(b.provider),
    );
}

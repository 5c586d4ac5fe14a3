import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { isEqual, isMatch } from 'lodash';
import { error, info, warning } from '../../shared/findings';
import type { WantedState } from '../data';
import { specData } from '../data/hostData';
import { keys } from '../data/keys';
import { lineageOf, parametersOf, valueOf } from '../parameters';
import type { HostContext } from './checkHost';
import type { Neighbour } from './DataFolder';
import { lookupOptionsOf, only } from './mark';

interface Clash {
  code: string;
  consequence: string;
}

/** `extra` reaches the host beside Slipway's keys, and does them no harm. */
type Verdict = Clash | 'extra' | undefined;

const overridden = (consequence: string): Clash => ({
  code: 'key-overridden',
  consequence,
});

const remains: Clash = {
  code: 'key-remains',
  consequence: 'would stay in effect though the spec drops it',
};

const keepsOut: Clash = {
  code: 'key-conflicts',
  consequence: 'is absent, and keeps Kubernetes off the host',
};

const conflicts: Clash = {
  code: 'key-conflicts',
  consequence:
    'conflicts with the roles, members and certificates that Slipway delivers',
};

/** Whether what Slipway writes is what the host's catalog would get. */
export function checkOverrides(
  wanted: WantedState,
  context: HostContext,
): Finding[] {
  const { file, data, share, neighbours } = context;
  const judge = judgeOf(wanted, context);
  const own: Neighbour = { file, isHigher: false, isCertain: true };
  return [own, ...neighbours].flatMap(place => {
    const findings: Finding[] = [];
    const extras: string[] = [];
    for (const [key, value] of Object.entries(
      place === own ? data : place.file.data,
    )) {
      const verdict = judge(key, value ?? null, place);
      if (verdict === 'extra') extras.push(key);
      else if (verdict) findings.push(findingOf(place, key, verdict));
    }
    if (place.isHigher)
      findings.push(...checkLookupOptions(place, share.lookupOptions));
    if (place.isCertain && extras.length > 0) {
      const message = `${place.file.path} also sets ${extras.join(', ')} for these hosts. The plan's checks go by the spec alone.`;
      findings.push(info('site-values', '', message));
    }
    return findings;
  });
}

function judgeOf(
  wanted: WantedState,
  { host, kind, share, dropped }: HostContext,
): (key: string, value: JsonValue, place: Neighbour) => Verdict {
  const { moduleVersion, adopted } = wanted;
  const inSpec = specData(wanted, host);
  // A host that is on its way out needs nothing but to be told so.
  const written =
    kind === 'absent' ? only(share.values, [keys.ensure]) : share.values;

  return (key, value, { isHigher }) => {
    if (Object.hasOwn(share.values, key)) {
      return isHigher && key in written && !isEqual(value, written[key])
        ? overridden("overrides Slipway's value from a higher level")
        : undefined;
    }
    if (dropped.includes(key)) return remains;

    const { roles = [], refusal } = parametersOf(moduleVersion).get(key) ?? {};
    const isRead =
      roles.some(role => role === host.role) &&
      refusal !== 'unread' &&
      refusal !== 'passed';
    if (!isRead || key in inSpec || value === null) return undefined;
    const leader = lineageOf(key, moduleVersion).find(each => each in written);
    if (leader && !isEqual(value, written[leader])) {
      return overridden(`takes the place of Slipway's ${leader}`);
    }
    if (kind === 'whole' && key === keys.ensure && value === 'absent')
      return keepsOut;
    if (adopted || kind === 'absent') return undefined;
    const isSlipways = refusal === 'computed' || refusal === 'pki';
    return isSlipways && !isEqual(value, valueOf(written, key, moduleVersion))
      ? conflicts
      : 'extra';
  };
}

function checkLookupOptions(higher: Neighbour, needed: JsonObject): Finding[] {
  const clash = overridden('keeps the value from being Sensitive');
  return Object.entries(only(lookupOptionsOf(higher.file), Object.keys(needed)))
    .filter(([key, options]) => !isMatch(Object(options), Object(needed[key])))
    .map(([key]) => findingOf(higher, `the lookup_options of ${key}`, clash));
}

function findingOf(
  { file, isCertain }: Neighbour,
  key: string,
  { code, consequence }: Clash,
): Finding {
  const fact = `${file.path} sets ${key}, which ${consequence}`;
  return isCertain
    ? error(code, '', `${fact}. Remove it there.`)
    : warning(code, '', `${fact} if a host's facts select that file.`);
}

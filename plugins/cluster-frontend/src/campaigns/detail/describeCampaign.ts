import type {
  Campaign,
  ClusterFilter,
  Rollout,
} from '@slipway/plugin-cluster-common';
import upperFirst from 'lodash/upperFirst';
import { Duration } from 'luxon';
import { shortName } from '../../ui/format';
import { countOf } from '../campaignWords';

export function describeFilter(filter: ClusterFilter): string {
  const { q, owner, managed, drifted, expiresInDays, ...plain } = filter;
  const parts = [
    q && `name contains “${q}”`,
    ...Object.entries(plain).map(([key, value]) => value && `${key} ${value}`),
    owner && `owner ${shortName(owner)}`,
    managed !== undefined && (managed ? 'managed' : 'discovered'),
    drifted !== undefined && (drifted ? 'drifted' : 'not drifted'),
    expiresInDays && `ending within ${countOf(expiresInDays, 'day')}`,
  ];
  return upperFirst(parts.filter(Boolean).join(', ')) || 'Every cluster';
}

export function describeRollout(rollout: Rollout): string {
  const { canarySize, waveSize, failureLimit, soakSeconds } = rollout;
  const soak = Duration.fromObject({ seconds: soakSeconds }, { locale: 'en' });
  return [
    `A canary of ${canarySize}, then waves of ${waveSize}.`,
    `It stops if the canary fails, or at ${countOf(failureLimit, 'failure')}.`,
    soakSeconds &&
      `Each cluster has to stay healthy for ${soak.rescale().toHuman()}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function nameWave(wave: number): string {
  return wave === 0 ? 'Canary' : `Wave ${wave}`;
}

/** Where the rollout stands, or what it will be. The count takes in the canary. */
export function describeWaves({ wave, waveCount }: Campaign): string {
  const later = waveCount - 1;
  if (wave) return `${nameWave(wave)} of ${later}`;
  if (later < 0) return '';
  return later === 0 ? 'Canary only' : `Canary, then ${countOf(later, 'wave')}`;
}

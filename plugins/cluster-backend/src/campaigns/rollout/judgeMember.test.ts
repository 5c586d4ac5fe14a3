import { judgeMember } from './judgeMember';
import type { EndedRow } from './rolloutStore';

const member = {
  request_state: 'succeeded',
  ended_at: '1000',
  phase: 'ready',
  health: 'healthy',
  health_before: 'healthy',
  well_since: null,
};
const watch = { now: 1100, isObserved: true, soakMs: 100, patienceMs: 500 };
const soaked = { well_since: '1000' };

// prettier-ignore
it.each<[string, object, object, string]>([
  ['a failed request', { request_state: 'failed' }, {}, 'failed'],
  ['a stale request', { request_state: 'stale' }, {}, 'skipped'],
  ['a request that its owner cancelled', { request_state: 'cancelled' }, {}, 'cancelled'],
  ['an ailing cluster that was only adopted', { health: 'unhealthy' }, { soakMs: undefined }, 'succeeded'],
  ['a healthy cluster with no soak', {}, { soakMs: 0 }, 'succeeded'],
  ['a soak that begins', {}, {}, 'soaking'],
  ['a soak that is over', soaked, {}, 'succeeded'],
  ['a soak that ends while the target is not seen', soaked, { isObserved: false }, 'soaking'],
  ['a cluster that is not well yet', { health: 'degraded' }, { soakMs: 0 }, 'soaking'],
  ['a cluster that never gets well', { health: 'degraded' }, { now: 1601 }, 'failed'],
  ['a cluster that turns worse', { ...soaked, health: 'degraded' }, {}, 'failed'],
  ['a health that is unknown for a while', { ...soaked, health: 'unknown' }, {}, 'soaking'],
  ['a cluster that is as degraded as before', { ...soaked, health: 'degraded', health_before: 'degraded' }, {}, 'succeeded'],
  ['a degraded cluster that goes down', { ...soaked, health: 'unhealthy', health_before: 'degraded' }, {}, 'failed'],
  ['a cluster that is gone', { ...soaked, phase: null, health: null }, {}, 'failed'],
])('judges %s', (_, row, sight, state) => {
  expect(
    judgeMember({ ...member, ...row } as EndedRow, { ...watch, ...sight }),
  ).toMatchObject({ state });
});

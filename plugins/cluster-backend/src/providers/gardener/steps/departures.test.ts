import { edited, openShoot, pool } from '../__testUtils__/shoots';
import { departures } from './departures';

it.each<[string, string, unknown, unknown, boolean]>([
  ['a default', 'spec.purpose', undefined, 'evaluation', false],
  ['a false that Go leaves out', 'spec.dns.flag', false, undefined, false],
  [
    'a respelt duration',
    'spec.kubernetes.kubeAPIServer.eventTTL',
    '90m',
    '1h30m0s',
    false,
  ],
  [
    'a respelt quantity',
    'spec.kubernetes.kubelet.kubeReserved.memory',
    '1024Mi',
    '1Gi',
    false,
  ],
  [
    'an upgrade by maintenance',
    'spec.kubernetes.version',
    '1.33.9',
    '1.33.10',
    false,
  ],
  [
    'an added extension',
    'spec.extensions',
    [{ type: 'a' }],
    [{ type: 'b' }, { type: 'a' }],
    false,
  ],
  ['a removed extension', 'spec.extensions', [{ type: 'a' }], [], true],
  ['a scaled pool', `${pool}.maximum`, 3, 4, true],
  ['an added zone', `${pool}.zones`, ['a'], ['a', 'b'], true],
  ['sleep without a schedule', 'spec.hibernation.enabled', false, true, true],
])('weighs %s', (_, path, planned, live, departs) => {
  expect(
    departures(
      edited(openShoot, { [path]: planned }),
      edited(openShoot, { [path]: live }),
    ),
  ).toEqual(departs ? [path] : []);
});

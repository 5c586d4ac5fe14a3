import { differencesBetween } from '@slipway/plugin-cluster-common';
import { edited, openShoot, pool } from '../../__testUtils__/shoots';
import { unmodelledIn } from './unmodelledIn';

const manager = 'spec.kubernetes.kubeControllerManager';
const second = 'spec.provider.workers[1]';
const labelled = { name: 'extra', maximum: 1, labels: { tier: 'batch' } };
const live = edited(openShoot, {
  'spec.kubernetes.kubeAPIServer.oidcConfig.clientID': 'portal',
  [manager]: { nodeCIDRMaskSize: 24, featureGates: { Some: true } },
  'spec.resources': [{ name: 'a' }, { name: 'b' }],
  [second]: labelled,
});

it.each<[string, object, string[]]>([
  [
    'is not touched by a modelled change beside it',
    { [`${second}.maximum`]: 2 },
    [],
  ],
  [
    'is touched by setting it',
    { [`${pool}.sysctls`]: { a: '1' } },
    [`${pool}.sysctls`],
  ],
  [
    'is touched by a change inside it',
    { [`${second}.labels.tier`]: 'web' },
    [`${second}.labels`],
  ],
  [
    'is touched by removing it',
    { 'spec.kubernetes.kubeAPIServer': undefined },
    ['spec.kubernetes.kubeAPIServer'],
  ],
  [
    'is touched by removing it from a pool',
    { [`${second}.labels`]: undefined },
    [`${second}.labels`],
  ],
  [
    'is touched by removing the modelled map around it',
    { [manager]: undefined },
    [`${manager}.featureGates`],
  ],
  [
    'is touched by removing an item from it',
    { 'spec.resources': [{ name: 'b' }] },
    ['spec.resources'],
  ],
  [
    'is touched by removing all its items',
    { 'spec.resources': [] },
    ['spec.resources'],
  ],
  [
    'is not touched when its pool moves up the list',
    { 'spec.provider.workers': [labelled] },
    [],
  ],
])('an unmodelled field %s', (_, edits, paths) => {
  const changed = edited(live, edits);
  expect(unmodelledIn(changed, differencesBetween(live, changed))).toEqual(
    paths,
  );
});

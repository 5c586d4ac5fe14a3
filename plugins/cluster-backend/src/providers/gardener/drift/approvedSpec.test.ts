import type { Plan } from '@slipway/plugin-cluster-common';
import { gardenerSteps } from '@slipway/plugin-cluster-common/internal';
import { edited, pool, settled } from '../__testUtils__/shoots';
import { readLiveShoot } from '../status/liveShoot';
import { specOf, toObservation } from '../status/observe';
import { filledIn, writtenAs } from '../steps/written';
import { approvedSpec } from './approvedSpec';
import { compare } from './compare';

it("approves what a landscape's admission adds to the write, and nothing that comes later", () => {
  const admitted = edited(settled, {
    'spec.kubernetes.verticalPodAutoscaler.enabled': true,
    'spec.networking.providerConfig.overlay.enabled': false,
  });
  const written = {
    ...writtenAs(readLiveShoot(admitted)),
    filledIn: filledIn(settled, admitted),
  };
  const expected = approvedSpec({
    plan: { intent: { spec: specOf(settled) } } as Plan,
    results: { [gardenerSteps.apply.id]: written },
    previous: {},
  });
  const later = edited(admitted, { 'spec.tolerations': [{ key: 'theirs' }] });

  expect(
    compare({ expected, observation: toObservation(later) }),
  ).toMatchObject([{ path: 'spec.tolerations' }]);
});

it('forgets the old settings of a pool that was removed outside and is added again', () => {
  const address = ['spec', 'provider', 'workers', { name: 'main' }];
  const after = edited(settled).spec.provider.workers[0];
  const expected = approvedSpec({
    plan: { intent: {}, changes: [{ address, path: pool, after }] } as Plan,
    results: {},
    previous: specOf(edited(settled, { [`${pool}.labels.tier`]: 'old' })),
  });

  expect(expected).toEqual(specOf(settled));
});

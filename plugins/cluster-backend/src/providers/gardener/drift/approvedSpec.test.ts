import { gardenerSteps, type Plan } from '@slipway/plugin-cluster-common';
import { edited, settled } from '../__testUtils__/shoots';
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

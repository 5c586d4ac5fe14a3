import { mockServices } from '@backstage/backend-test-utils';
import { times } from 'lodash';
import { setImmediate as settled } from 'node:timers/promises';
import { Jobs } from '../background/Jobs';
import { Lookout } from './Lookout';
import type { RunStamp } from './stampStore';

afterEach(() => jest.restoreAllMocks());

it('looks at what is new, has changed or failed its last look, and at a few old ones', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const attend = jest.fn(async (_id: string) => {});
  const lookout = new Lookout('test', attend, {
    jobs: new Jobs(mockServices.logger.mock()),
    timing: { leaseMs: 1000 },
  });
  const looksAt = async (stamps: RunStamp[]) => {
    attend.mockClear();
    lookout.review(stamps);
    await settled();
    return attend.mock.calls.flat();
  };
  const wave = times(1000, index => ({ id: `r${index}`, phase: 'updating' }));
  expect(await looksAt(wave)).toHaveLength(1000);
  expect(await looksAt(wave)).toEqual([]);

  wave[7] = { id: 'r7', phase: 'ready' };
  attend.mockRejectedValueOnce(new Error('The database is restarting.'));
  expect(await looksAt(wave)).toEqual(['r7']);
  expect(await looksAt(wave)).toEqual(['r7']);
  expect(await looksAt(wave.slice(1))).toEqual([]);
  expect(await looksAt(wave)).toEqual(['r0']);

  clock.mockReturnValue(5000);
  const ids = wave.map(({ id }) => id);
  expect(await looksAt(wave)).toEqual(ids.slice(0, 20));
  expect(await looksAt(wave)).toEqual(ids.slice(20, 40));
});

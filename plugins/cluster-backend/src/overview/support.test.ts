import { mockServices } from '@backstage/backend-test-utils';
import { DateTime } from 'luxon';
import { setImmediate as settle } from 'node:timers/promises';
import { releasesOf } from './releasesOf';
import { SupportCache } from './SupportCache';

jest.mock('./overviewStore', () => ({
  findClusterRunning: async () => ({
    external_id: 'a',
    ...{ spec: '{}', status: '{}', revision: '{}' },
  }),
}));

afterEach(() => jest.restoreAllMocks());

describe('the support of a release', () => {
  const now = DateTime.fromISO('2026-06-01T00:00:00Z');
  const inDays = (days?: number) => days && now.plus({ days }).toISO()!;
  const on = (target: string, answer: any) => ({
    ...{ provider: 'gardener', minor: '1.33', version: '1.33.2' },
    target,
    answer,
    clusters: 1,
  });

  it.each([
    ['supported', undefined, 'supported'],
    ['preview', 91, 'supported'],
    ['supported', 90, 'ending'],
    ['deprecated', 200, 'ending'],
    ['supported', -1, 'ended'],
    ['expired', undefined, 'ended'],
    ['end of life', -9, 'ended'],
    ['unsupported', undefined, 'ended'],
    ['unavailable', undefined, 'unknown'],
  ])('that is %s for %s more days is %s', (classification, days, state) => {
    const endsAt = inDays(days);
    expect(
      releasesOf([on('east', { classification, endsAt })], now)[0].support,
    ).toEqual({ state, endsAt });
  });

  it('is the worst that a target says, and names those that do', () => {
    const counts = [
      on('east', { classification: 'supported' }),
      on('north', 'pending'),
      on('west', { classification: 'deprecated' }),
    ];
    expect(releasesOf(counts, now)).toMatchObject([
      { clusters: 3, support: { state: 'ending', targets: ['west'] } },
    ]);
  });

  it('waits for no target, and outlasts a failure', async () => {
    const support = { classification: 'supported' };
    const outlooks = {
      quick: jest.fn().mockResolvedValue({ support }),
      hung: jest.fn().mockReturnValue(new Promise(() => {})),
      broken: jest.fn().mockRejectedValue(new Error('Refused')),
      unobserved: jest.fn(),
    };
    const cache = new SupportCache({
      logger: mockServices.logger.mock(),
      database: {},
      targets: { get: name => ({ connection: { outlook: outlooks[name] } }) },
    } as any);
    const readAll = async () => {
      const answers = Object.keys(outlooks).map(target =>
        cache.read({ target, version: '1.33.2' }, target !== 'unobserved'),
      );
      await settle();
      return answers;
    };
    const asks = () =>
      Object.values(outlooks).map(({ mock }) => mock.calls.length);
    const settled = [support, 'pending', undefined, undefined];

    expect(await readAll()).toEqual([...Array(3).fill('pending'), undefined]);
    expect(await readAll()).toEqual(settled);
    expect(asks()).toEqual([1, 1, 1, 0]);

    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 16 * 60_000);
    outlooks.quick.mockRejectedValue(new Error('Refused'));
    await readAll();
    expect(await readAll()).toEqual(settled);
    expect(asks()).toEqual([2, 1, 2, 0]);
  });
});

import fc from 'fast-check';
import { backOffMs, parseRetryAfter, retryPassingFaults } from './retry';
import { TargetUnavailableError } from './TargetUnavailableError';

afterEach(() => jest.restoreAllMocks());

it.each([
  ['seconds', '7', 7000],
  ['seconds with blanks', ' 7 ', 7000],
  ['a date', 'Fri, 01 Jan 2027 00:00:30 GMT', 30_000],
  ['a date in the older form', 'Fri Jan  1 00:00:30 2027', 30_000],
  ['a date that has passed', 'Thu, 31 Dec 2026 00:00:00 GMT', 0],
  ['a day, up to the cap', '86400', 900_000],
  ['nothing from a negative number', '-5', undefined],
  ['nothing from words', 'soon 1', undefined],
  ['nothing from no header', undefined, undefined],
])('Retry-After gives %s', (_, header, ms) => {
  jest.spyOn(Date, 'now').mockReturnValue(Date.parse('2027-01-01T00:00:00Z'));
  expect(parseRetryAfter(header)).toBe(ms);
});

it('backs off within its bounds, and never for less than was asked', () => {
  fc.assert(
    fc.property(fc.nat(2000), fc.nat(20_000), (failures, askedMs) => {
      const fullMs = Math.min(100 * 2 ** failures, 10_000);
      const ms = backOffMs(
        failures,
        { firstMs: 100, longestMs: 10_000 },
        askedMs,
      );
      expect(ms).toBeGreaterThanOrEqual(Math.max(fullMs / 2, askedMs));
      expect(ms).toBeLessThanOrEqual(Math.max(fullMs, askedMs));
    }),
    { seed: 1 },
  );
});

it('spreads out callers that failed together', () => {
  const backOff = { firstMs: 100, longestMs: 100 };
  expect(backOffMs(0, backOff)).not.toBe(backOffMs(0, backOff));
});

const down = (options = {}) => new TargetUnavailableError('Down.', options);

it.each([
  { name: 'a passing fault up to the limit', fault: down(), tries: 4 },
  { name: 'no refusal', fault: new Error('No.'), tries: 1 },
  { name: 'no expired token', fault: down({ needsOperator: true }), tries: 1 },
  {
    name: 'nothing that asks for too long a wait',
    fault: down({ retryAfterMs: 51 }),
    tries: 1,
  },
  {
    name: 'nothing once patience has run out',
    fault: down(),
    patienceMs: 0,
    tries: 1,
  },
])('retries $name', async ({ fault, tries, patienceMs = 60_000 }) => {
  const work = jest.fn().mockRejectedValue(fault);
  await expect(
    retryPassingFaults(work, {
      retries: 3,
      firstMs: 1,
      longestMs: 50,
      patienceMs,
    }),
  ).rejects.toBe(fault);
  expect(work).toHaveBeenCalledTimes(tries);
});

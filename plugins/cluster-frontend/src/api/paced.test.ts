import { paced } from './paced';

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

/** When the work began, in seconds, given the seconds of the calls. */
async function startsOf(calls: number[], { takes = 0, fails = false }) {
  const starts: number[] = [];
  const { call } = paced(async () => {
    starts.push(Date.now() / 1000);
    if (takes) await new Promise(done => setTimeout(done, takes * 1000));
    if (fails) throw new Error('Down');
  });
  calls.forEach(second => setTimeout(call, second * 1000));
  await jest.advanceTimersByTimeAsync(100_000);
  return starts;
}

const stream = Array.from({ length: 30 }, (_, index) => index / 2);

it.each([
  { name: 'answers lone calls at once', calls: [0, 2, 4], starts: [0, 2, 4] },
  { name: 'runs once more for a burst', calls: [0, 0, 0.5], starts: [0, 1] },
  {
    name: 'slows down under a stream, hears its last call, and is prompt again after it',
    calls: [...stream, 30, 30],
    starts: [0, 1, 3, 7, 12, 17, 30, 31],
  },
  {
    name: 'rests after slow work too',
    calls: stream,
    takes: 6,
    starts: [0, 7, 15],
  },
  {
    name: 'goes on after a failure',
    calls: [0, 0],
    fails: true,
    starts: [0, 1],
  },
])('$name', async ({ calls, starts, ...work }) => {
  expect(await startsOf(calls, work)).toEqual(starts);
});

it('drops the run that is owed when it is cancelled', async () => {
  const work = jest.fn(async () => {});
  const { call, cancel } = paced(work);
  call();
  call();
  cancel();
  await jest.advanceTimersByTimeAsync(10_000);
  expect(work).toHaveBeenCalledTimes(1);
});

import { coalesce } from './coalesce';

it('answers a burst during a run with exactly one more run', async () => {
  const work = jest.fn(async () => {});
  const call = coalesce(work);
  const burst = [call(), call(), call(), call()];
  expect(work).toHaveBeenCalledTimes(1);
  await Promise.all(burst);
  expect(work).toHaveBeenCalledTimes(2);
});

it('runs again after a failure', async () => {
  const work = jest.fn(async () => {}).mockRejectedValueOnce(new Error('Down'));
  const call = coalesce(work);
  await expect(call()).rejects.toThrow('Down');
  await call();
  expect(work).toHaveBeenCalledTimes(2);
});

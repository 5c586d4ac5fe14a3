import { remember } from './remember';

it('asks again after a failure, and not after an answer', async () => {
  const load = jest
    .fn(async (key: string) => key)
    .mockRejectedValueOnce(new Error('down'));
  const remembered = remember(load);
  await expect(remembered('a')).rejects.toThrow('down');
  expect(
    await Promise.all(['a', 'b', 'a'].map(key => remembered(key))),
  ).toEqual(['a', 'b', 'a']);
  expect(load).toHaveBeenCalledTimes(3);
});

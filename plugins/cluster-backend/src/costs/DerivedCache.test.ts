import { DerivedCache, type Stamp } from './DerivedCache';

afterEach(() => jest.restoreAllMocks());

it('derives only what is new, changed, without a version or long unused', async () => {
  const clock = jest.spyOn(performance, 'now').mockReturnValue(0);
  const cache = new DerivedCache<string>();
  const read = async (versions: Record<string, string | null>) => {
    const derived: string[] = [];
    const values = await cache.read(
      Object.entries(versions).map(([key, version]) => ({ key, version })),
      async (rows: Stamp[]) => {
        derived.push(...rows.map(({ key }) => key));
        return rows.map(row => ({ ...row, value: row.key + row.version }));
      },
    );
    return { derived, values: values.sort() };
  };

  await read({ a: '1', b: '1', c: null, gone: '1' });
  expect(await read({ a: '1', b: '2', c: null })).toEqual({
    derived: ['b', 'c'],
    values: ['a1', 'b2', 'cnull'],
  });
  for (const hours of [2, 4]) {
    clock.mockReturnValue(hours * 3600_000);
    await read({ a: '1' });
  }
  expect((await read({ a: '1', gone: '1' })).derived).toEqual(['gone']);
});

import { Sizer } from './Sizer';

const specOf = (type: string) => ({
  cloudProfileName: 'cloud',
  provider: { workers: [{ minimum: 1, maximum: 2, machine: { type } }] },
});

afterEach(() => jest.useRealTimers());

it('asks at once for a new machine type, and once a minute for one that is lacking', async () => {
  jest.useFakeTimers();
  const offered = ['small'];
  const profileOf = jest.fn(async (): Promise<any> => ({
    machineTypes: offered.map(name => ({ name, cpu: '2', memory: '4Gi' })),
  }));
  const sizer = new Sizer({ profileOf });
  const look = async (...types: string[]) => ({
    cpus: (await sizer.sizesOf(types.map(specOf))).map(size => size.cpus?.max),
    calls: profileOf.mock.calls.length,
  });

  expect(await look('small', 'odd')).toEqual({
    cpus: [4, undefined],
    calls: 1,
  });
  expect(await look('odd', 'small')).toEqual({
    cpus: [undefined, 4],
    calls: 1,
  });
  offered.push('new');
  expect(await look('new')).toEqual({ cpus: [4], calls: 2 });
  offered.push('odd');
  jest.advanceTimersByTime(60_000);
  expect(await look('odd')).toEqual({ cpus: [4], calls: 3 });
});

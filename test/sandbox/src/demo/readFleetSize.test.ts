import { readFleetSize } from './readFleetSize';

it('reads the size of the fleet, and paces its changes by it', () => {
  expect(readFleetSize('10000\r')).toEqual({
    shoots: 10_000,
    changesPerSecond: 100,
  });
});

it.each([undefined, '', '0'])('reads %p as no fleet', text => {
  expect(readFleetSize(text)).toBeUndefined();
});

it.each(['20001', '-1', '10.000', '10,000', 'many'])('refuses %p', text => {
  expect(() => readFleetSize(text)).toThrow(/SLIPWAY_FLEET.*0 to 20000/);
});

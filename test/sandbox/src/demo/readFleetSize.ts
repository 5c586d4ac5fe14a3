import type { FleetSize } from '../gardener/Fleet';

const mostShoots = 20_000;

/** Reads `SLIPWAY_FLEET`. Unset, empty or 0 means no fleet. */
export function readFleetSize(text = ''): FleetSize | undefined {
  const shoots = Number(text);
  if (!/^\d*$/.test(text.trim()) || shoots > mostShoots)
    throw new Error(
      `SLIPWAY_FLEET must be a number of Shoots from 0 to ${mostShoots}, in digits alone, not "${text}".`,
    );
  return shoots > 0 ? { shoots, changesPerSecond: shoots / 100 } : undefined;
}

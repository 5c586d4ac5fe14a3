import { costOf } from './costOf';

const prices = { controlPlane: 0.1, machines: { small: 0.2, large: 1 } };
const pools = (type: string, min: number, max: number, awake = 1) => ({
  machines: [{ type, min, max }],
  awake,
});
const small = pools('small', 1, 3);
const range = ([min, max]: number[]) => ({ min, max });

it.each([
  {
    name: 'a create adds all of its cost',
    after: small,
    monthly: [219, 511],
    change: [219, 511],
  },
  {
    name: 'each end of the range moves by itself',
    today: small,
    after: pools('small', 0, 4),
    monthly: [73, 657],
    change: [-146, 146],
  },
  {
    name: 'hibernation saves the nodes, and not the control plane',
    today: small,
    after: pools('small', 1, 3, 0.5),
    monthly: [146, 292],
    change: [-73, -219],
  },
  {
    name: 'a cluster without nodes pays for its control plane',
    after: { machines: [], awake: 1 },
    monthly: [73, 73],
    change: [73, 73],
  },
  {
    name: 'pools add up',
    after: {
      machines: [...small.machines, { type: 'large', min: 0, max: 1 }],
      awake: 1,
    },
    monthly: [219, 1241],
    change: [219, 1241],
  },
  {
    name: 'a delete goes to nothing',
    today: small,
    monthly: [0, 0],
    change: [-219, -511],
  },
  {
    name: 'the same spec changes nothing',
    today: small,
    after: small,
    monthly: [219, 511],
    change: [0, 0],
  },
  {
    name: 'leaving an unpriced type has no known difference',
    today: pools('gpu', 1, 1),
    after: small,
    monthly: [219, 511],
  },
])('$name', ({ monthly, change, ...sides }) => {
  expect(costOf(sides, { name: 'garden', prices }, 'CHF')).toEqual({
    known: true,
    currency: 'CHF',
    monthly: range(monthly),
    change: change && range(change),
    awake: sides.after?.awake,
  });
});

it.each([
  { after: small, reason: 'The target garden has no price list.' },
  { today: small, reason: 'The target garden has no price list.' },
  {
    prices,
    after: pools('gpu', 0, 1, 0),
    reason: 'The target garden has no price for gpu.',
  },
  {
    prices,
    after: pools('constructor', 1, 1),
    reason: 'The target garden has no price for constructor.',
  },
  { prices, after: pools('', 1, 1), reason: 'A pool names no machine type.' },
])('is unknown, and not 0, where $reason', ({ reason, ...given }) => {
  expect(
    costOf(given, { name: 'garden', prices: given.prices }, 'EUR'),
  ).toEqual({ known: false, reason });
});

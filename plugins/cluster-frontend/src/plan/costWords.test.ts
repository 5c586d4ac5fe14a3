import { budget, cost, plan } from '../__testUtils__/requestFixtures';
import {
  describeCostChange,
  describeHibernation,
  describeLeft,
} from './costWords';

describe('a change of cost', () => {
  it.each([
    {
      name: 'a rise of both ends',
      min: 100,
      max: 1250.4,
      text: '+€100 to +€1,250',
    },
    { name: 'a rise of the upper end', min: 0, max: 450, text: '€0 to +€450' },
    {
      name: 'a saving, largest first',
      min: -100,
      max: -400,
      text: '−€400 to −€100',
    },
    { name: 'the same at both ends', min: 80, max: 80, text: '+€80' },
    {
      name: 'cents, which are not nothing',
      min: 0.4,
      max: 0.4,
      text: '+€0.40',
    },
    { name: 'none', min: 0, max: 0, text: 'No change' },
  ])('shows $name', ({ min, max, text }) => {
    expect(describeCostChange({ ...cost, change: { min, max } })).toBe(text);
  });

  it.each([
    { name: 'without prices', given: plan.cost },
    { name: "without today's cost", given: { ...cost, change: undefined } },
  ])('is unknown $name', ({ given }) => {
    expect(describeCostChange(given)).toBe('Unknown');
  });
});

it.each([
  ['a deletion', undefined, undefined],
  [
    'a cluster that sleeps',
    0,
    'It is hibernated, so its nodes are not counted.',
  ],
])('speaks of hibernation only where it applies: %s', (_, awake, words) => {
  expect(describeHibernation({ ...cost, awake })).toBe(words);
});

it('does not call a budget that is spent to the cent exceeded', () => {
  const spent = {
    ...budget,
    currency: 'EUR',
    limit: 0.3,
    used: 0.1,
    added: 0.2,
  };
  expect(describeLeft(spent)).toBe('€0 of €0.30 left');
});

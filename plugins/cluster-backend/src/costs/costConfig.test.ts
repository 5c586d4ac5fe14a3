import { assertTargetsKnown, budgetSchema, budgetsFor } from './costConfig';

const budgets = [
  { owner: 'Team-A', cpus: '64' },
  { owner: 'team-a', targets: [' Edge '], clusters: 1 },
  { owner: 'team-b', targets: ['edge'], cost: 0 },
  { clusters: 3 },
].map(budget => budgetSchema.parse(budget));

it.each([
  {
    name: 'all of a group’s budgets that cover the target apply',
    group: 'team-a',
    target: 'edge',
    indexes: [0, 1],
  },
  {
    name: 'one for other targets does not',
    group: 'team-a',
    target: 'garden',
    indexes: [0],
  },
  {
    name: 'a group that none names has the default',
    group: 'team-c',
    target: 'garden',
    indexes: [3],
  },
  {
    name: 'a group that one names has no default',
    group: 'team-b',
    target: 'garden',
    indexes: [],
  },
  {
    name: 'without a target, all of the group’s apply',
    group: 'team-a',
    indexes: [0, 1],
  },
])('$name', ({ group, target, indexes }) => {
  expect(budgetsFor(budgets, `group:default/${group}`, target)).toEqual(
    indexes.map(index => budgets[index]),
  );
});

it.each([
  [{ owner: 'team-a' }, 'Expected a limit'],
  [{ clusters: 1.5 }, 'Expected a whole number'],
  [{ cost: '1,000' }, 'Expected a number'],
  [{ owners: 'team-a', cpus: 8 }, 'Unrecognized key'],
])('refuses %j', (budget, message) => {
  expect(() => budgetSchema.parse(budget)).toThrow(message);
});

it('refuses a budget for a target that there is not', () => {
  expect(() => assertTargetsKnown(budgets, ['garden', 'edge'])).not.toThrow();
  expect(() => assertTargetsKnown(budgets, ['garden', 'edges'])).toThrow(
    'cluster.budgets[1].targets: There is no target "edge". The nearest is edges.',
  );
});

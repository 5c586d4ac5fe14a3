import type { Budget } from './costConfig';
import { Holdings } from './Holdings';
import { judgeBudgets } from './judgeBudgets';
import type { Usage } from './usage';

const nodes = (max: number, awake = 1): Usage => ({
  footprint: { machines: [{ type: 'small', min: 0, max }], awake },
  clusters: 1,
  cpus: max * 2,
  cost: max * 100 * awake,
});
const unpriced = (max: number, awake = 1) => ({
  ...nodes(max, awake),
  cost: 'There is no price.',
});
const held = (name: string, usage: Usage, target = 'garden') => ({
  target,
  name,
  usage,
});

interface Case {
  budget: Budget;
  holdings?: ReturnType<typeof held>[];
  from?: Usage;
  to?: Usage;
}

const judge = ({ budget, holdings = [], from, to }: Case) =>
  judgeBudgets({
    owner: 'group:default/team-a',
    currency: 'EUR',
    budgets: [budget],
    holdings: new Holdings(holdings),
    move: { target: 'garden', name: 'shop', from, to },
  });

const [exceeded, incomplete] = ['budget-exceeded', 'budget-incomplete'];
const web = [held('web', nodes(3))];

it.each<[string, Case, object, ...string[]]>([
  [
    'a budget may be filled',
    { budget: { cpus: 10 }, holdings: web, to: nodes(2) },
    { used: 6, added: 4 },
  ],
  [
    'the request at hand does not count beside itself, even if it has no figure',
    {
      budget: { cost: 500 },
      holdings: [...web, held('shop', nodes(1)), held('shop', unpriced(2))],
      from: nodes(1),
      to: nodes(2),
    },
    { used: 400, uncounted: 0, added: 100 },
  ],
  [
    'a budget may not be passed',
    { budget: { cpus: 9 }, holdings: web, to: nodes(2) },
    { used: 6, added: 4 },
    exceeded,
  ],
  [
    'a limit of 0 allows none',
    { budget: { clusters: 0 }, to: nodes(0) },
    { used: 0, added: 1 },
    exceeded,
  ],
  [
    'a cluster and its request count once, at the larger',
    {
      budget: { cpus: 99 },
      holdings: [...web, held('web', nodes(5)), held('web', nodes(1))],
      to: nodes(1),
    },
    { used: 10 },
  ],
  [
    'other targets do not count',
    {
      budget: { clusters: 1, targets: ['garden'] },
      holdings: [held('web', nodes(1), 'edge')],
      to: nodes(1),
    },
    { used: 0 },
  ],
  [
    'growth adds only the difference',
    { budget: { cpus: 6 }, from: nodes(2), to: nodes(3) },
    { used: 4, added: 2 },
  ],
  [
    'a group over its budget may shrink',
    { budget: { cpus: 1 }, from: nodes(3), to: nodes(2) },
    { added: -2 },
  ],
  [
    'or hibernate',
    { budget: { cost: 1 }, holdings: web, from: nodes(3), to: nodes(3, 0) },
    { added: -300 },
  ],
  [
    'or delete',
    { budget: { clusters: 0 }, holdings: web, from: nodes(3) },
    { used: 2, added: -1 },
  ],
  [
    'or change what adds nothing',
    { budget: { clusters: 0 }, from: nodes(1), to: nodes(9) },
    { added: 0 },
  ],
  [
    'waking adds cost',
    { budget: { cost: 299 }, from: nodes(3, 0), to: nodes(3) },
    { used: 0, added: 300 },
    exceeded,
  ],
  [
    'cents add up exactly',
    {
      budget: { cost: 0.3 },
      holdings: [held('web', { ...nodes(1), cost: 0.1 })],
      to: { ...nodes(1), cost: 0.2 },
    },
    { used: 0.1 },
  ],
  [
    'an unknown cost does not slip under a limit',
    { budget: { cost: 999 }, to: unpriced(1) },
    { added: undefined },
    exceeded,
  ],
  [
    'nor does its growth',
    { budget: { cost: 999 }, from: unpriced(1), to: unpriced(2) },
    { uncounted: 1 },
    exceeded,
  ],
  [
    'nor its waking',
    { budget: { cost: 999 }, from: unpriced(1, 0), to: unpriced(1) },
    { uncounted: 1 },
    exceeded,
  ],
  [
    'but it may shrink',
    { budget: { cost: 0 }, from: unpriced(2), to: unpriced(1) },
    { added: undefined },
  ],
  [
    'or stay as it is',
    { budget: { cost: 0 }, from: unpriced(2), to: unpriced(2) },
    { added: undefined },
  ],
  ['or go', { budget: { cost: 0 }, from: unpriced(2) }, { added: undefined }],
  [
    'and it is no matter to other limits',
    { budget: { cpus: 2 }, to: unpriced(1) },
    { added: 2 },
  ],
  [
    'another cluster’s unknown cost is a warning',
    {
      budget: { cost: 999 },
      holdings: [held('web', unpriced(1))],
      to: nodes(1),
    },
    { used: 0, uncounted: 1 },
    incomplete,
  ],
])('%s', (_, given, line, ...codes) => {
  const { budgets, findings } = judge(given);
  expect(budgets).toMatchObject([line]);
  expect(findings.map(finding => finding.code)).toEqual(codes);
});

it('says what the limit is, what is taken and what is missing', () => {
  const budget = { cpus: 8, cost: 1500, targets: ['garden'] };
  expect(
    judge({ budget, holdings: web, to: unpriced(2) }).findings.map(
      ({ message }) => message,
    ),
  ).toEqual([
    'group:default/team-a has a budget of 8 vCPUs on garden. Its clusters and open requests take 6 vCPUs, and this adds 4 vCPUs. Ask for less, free some first, or ask the platform team for more.',
    'group:default/team-a has a budget of 1,500 EUR a month on garden, and this request cannot be held against it. There is no price. Ask the platform team to put that right.',
  ]);
});

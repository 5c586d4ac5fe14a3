import { demandsTwoPeople } from './dualApproval';

const shoot = { metadata: { labels: { tier: 'gold' } } };
const where = (key: string, operator: string, ...values: string[]) => ({
  selector: { matchExpressions: [{ key, operator, values }] },
});

it.each<[string, object, boolean]>([
  ['an empty selector', { selector: {} }, true],
  ['another resource', { resource: 'projects' }, false],
  ['its label', { selector: { matchLabels: { tier: 'gold' } } }, true],
  ['another label', { selector: { matchLabels: { tier: 'tin' } } }, false],
  ['In, with its value', where('tier', 'In', 'tin', 'gold'), true],
  ['In, on a missing label', where('team', 'In', 'a'), false],
  ['NotIn, with its value', where('tier', 'NotIn', 'gold'), false],
  ['NotIn, on a missing label', where('team', 'NotIn', 'a'), true],
  ['Exists', where('tier', 'Exists'), true],
  ['DoesNotExist', where('tier', 'DoesNotExist'), false],
  ['service accounts left out', { includeServiceAccounts: false }, false],
])('decides for a service account under a rule with %s', (_, rule, demands) => {
  const dualApprovalForDeletion = [{ resource: 'shoots', ...rule }];

  expect(
    demandsTwoPeople({ spec: { dualApprovalForDeletion } }, shoot, true),
  ).toBe(demands);
});

it("holds a person's credentials to a rule that leaves out service accounts", () => {
  const dualApprovalForDeletion = [
    { resource: 'shoots', selector: {}, includeServiceAccounts: false },
  ];

  expect(
    demandsTwoPeople({ spec: { dualApprovalForDeletion } }, shoot, false),
  ).toBe(true);
});

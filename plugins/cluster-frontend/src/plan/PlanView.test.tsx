import { renderInTestApp } from '@backstage/frontend-test-utils';
import { entityRouteRef } from '@backstage/plugin-catalog-react';
import type {
  MatchedRule,
  Plan,
  PolicyDecision,
} from '@slipway/plugin-cluster-common';
import { screen, within } from '@testing-library/react';
import { budget, cost, plan } from '../__testUtils__/requestFixtures';
import { PlanView } from './PlanView';

const show = (changed: Partial<Plan>) =>
  renderInTestApp(
    <PlanView
      plan={{
        ...plan,
        intent: { ...plan.intent, operation: 'update' },
        ...changed,
      }}
    />,
    { mountedRoutes: { '/catalog/:namespace/:kind/:name': entityRouteRef } },
  );
const itemsOf = async (name: string) =>
  within(await screen.findByRole('list', { name }))
    .getAllByRole('listitem')
    .map(item => item.textContent);

const people = ['user:default/one', 'user:default/two'];
const decided = (
  outcome: PolicyDecision['outcome'],
  effect: MatchedRule['effect'],
) => ({
  policy: {
    ...plan.policy,
    outcome,
    rules: [{ name: 'small', effect, message: 'Why.' }],
  },
  reviews: outcome === 'review' ? plan.reviews : [],
});

describe('PlanView', () => {
  it('does not say that a rule approves when votes are needed all the same', async () => {
    show(decided('review', 'approve'));
    expect(await itemsOf('Rules')).toEqual(['OverruledsmallWhy.']);
  });

  it('shows what is used of each budget, what the plan adds, and what is left', async () => {
    show({
      budgets: [
        budget,
        {
          ...budget,
          measure: 'clusters',
          limit: 3,
          used: 3,
          added: 1,
        },
        { ...budget, added: -8 },
        {
          ...budget,
          measure: 'cost',
          currency: 'EUR',
          added: undefined,
          uncounted: 2,
        },
      ],
    });
    expect(await itemsOf('Budgets')).toEqual([
      'vCPUs44 of 100 left40 used, this request adds 16',
      'Clusters1 over the limit of 33 used, this request adds 1',
      'vCPUs68 of 100 left40 used, this request frees 8',
      'Monthly cost€60 of €100 left€40 used, what this request adds is unknown. Leaves out 2 clusters with no known figure.',
    ]);
  });

  it('puts what is destructive first', async () => {
    show({
      changes: [
        {
          path: '',
          before: 1,
          after: 2,
          description: 'Grow.',
          disruption: 'none',
        },
        {
          path: '',
          before: 1,
          description: 'Drop a pool.',
          disruption: 'destructive',
        },
      ],
    });
    expect(await itemsOf('Changes')).toEqual([
      'DestructiveDrop a pool.',
      'No disruptionGrow.',
    ]);
  });

  it.each([
    { name: 'a number', before: 2, after: 4, text: 'spec.x24' },
    { name: 'a field that is added', after: false, text: 'spec.xnot setfalse' },
    {
      name: 'text that looks like another type',
      before: 'no',
      after: '',
      text: 'spec.x"no"""',
    },
    {
      name: 'an item that goes',
      before: { name: 'a', maximum: 3 },
      text: 'spec.xBeforename: a\nmaximum: 3',
    },
  ])('shows before and after of $name', async ({ before, after, text }) => {
    show({
      changes: [
        {
          address: ['spec', 'x'],
          path: 'spec.x',
          before,
          after,
          description: 'Do.',
          disruption: 'rolling',
        },
      ],
    });
    expect(await itemsOf('Changes')).toEqual([`RollingDo.${text}`]);
  });

  it('links to what depends on a cluster that goes', async () => {
    show({ dependents: ['component:default/checkout'] });
    expect(
      await screen.findByRole('link', { name: 'checkout' }),
    ).toHaveAttribute('href', '/catalog/default/component/checkout');
  });

  it('puts errors first, each with its path', async () => {
    show({
      findings: [
        { severity: 'info', code: 'a', path: '', message: 'Pinned.' },
        {
          severity: 'error',
          code: 'b',
          path: 'spec.region',
          message: 'Unknown.',
        },
      ],
    });
    expect(await itemsOf('Findings')).toEqual([
      'ErrorUnknown.spec.region',
      'NotePinned.',
    ]);
  });

  it.each([
    {
      name: 'fields that are passed on',
      changed: { unmodelled: ['spec.addons'] },
      text: 'spec.addons',
    },
    {
      name: 'that nothing depends on it',
      changed: { dependents: [] },
      text: 'Nothing in the catalog depends on this cluster.',
    },
    {
      name: 'groups by their names',
      changed: {
        changes: [
          {
            path: 'owner',
            description: 'From group:default/a to group:eu/b.',
            disruption: 'none' as const,
          },
        ],
      },
      text: 'From a to eu/b.',
    },
    { name: 'files', changed: {}, text: 'kind: Shoot' },
    {
      name: 'the size',
      changed: {
        size: { nodes: { min: 1, max: 1 }, cpus: { min: 2, max: 4 } },
      },
      text: '1 node, 2–4 vCPU',
    },
    {
      name: 'every review that must be met',
      changed: {
        reviews: [
          ...plan.reviews,
          { groups: ['group:default/a', 'group:eu/b'], votes: 2 },
        ],
      },
      text: 'And 2 approvals from a or eu/b.',
    },
    {
      name: 'who can approve',
      changed: { reviews: [{ ...plan.reviews[0], people }] },
      text: 'one or two can approve.',
    },
    {
      name: 'that a quorum cannot be reached',
      changed: { reviews: [{ ...plan.reviews[0], votes: 3, people }] },
      text: 'Only one and two can approve, which is too few.',
    },
    {
      name: 'that it goes through at once',
      changed: decided('automatic', 'approve'),
      text: 'Nobody. When you submit it, it goes through at once, by rule small.',
    },
    {
      name: 'that errors hold back an automatic plan',
      changed: {
        ...decided('automatic', 'approve'),
        findings: [
          { severity: 'error' as const, code: 'a', path: '', message: 'No.' },
        ],
      },
      text: /Without its errors, it would go through/,
    },
    {
      name: 'the rule that denies it',
      changed: decided('denied', 'deny'),
      text: 'Nobody can: it is denied by rule small.',
    },
    {
      name: 'why it is never automatic',
      changed: {
        policy: { ...plan.policy, neverAutomatic: ['It is an adoption.'] },
      },
      text: 'No rule can approve this by itself. It is an adoption.',
    },
    {
      name: 'why the cost is unknown',
      changed: {},
      text: 'The target north has no price list.',
    },
    {
      name: 'whose budget it is, and where',
      changed: { budgets: [{ ...budget, targets: ['north', 'south'] }] },
      text: 'For team-a in north and south',
    },
    { name: 'the monthly range', changed: { cost }, text: '€300 to €1,200' },
    {
      name: 'that hibernation is counted',
      changed: { cost: { ...cost, awake: 0.357 } },
      text: /its nodes run 36% of the month/,
    },
  ])('shows $name', async ({ changed, text }) => {
    show(changed);
    expect(await screen.findByText(text)).toBeInTheDocument();
  });
});

it("lists each project's resources by themselves, like with like", async () => {
  const resource = (title: string, more = {}) => ({
    title,
    isTemporary: false,
    ...more,
  });
  await show({
    resources: {
      host: [
        resource('firewall rule api', { detail: 'tcp 6443 from 10.0.0.0/8' }),
        resource('router nat'),
        resource('firewall rule ssh', { isTemporary: true }),
      ],
      service: [resource('instance master-0')],
    },
  });
  const table = await screen.findByLabelText('Resources in host');
  expect(
    [...table.querySelectorAll('tbody tr')].map(row => row.textContent),
  ).toEqual([
    'Firewall rule apitcp 6443 from 10.0.0.0/8',
    'Firewall rule sshOnly during the install',
    'Router nat',
  ]);
});

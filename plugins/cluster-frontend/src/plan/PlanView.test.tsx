import { renderInTestApp } from '@backstage/frontend-test-utils';
import { entityRouteRef } from '@backstage/plugin-catalog-react';
import type { Plan } from '@slipway/plugin-cluster-common';
import { screen, within } from '@testing-library/react';
import { plan } from '../__testUtils__/requestFixtures';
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

describe('PlanView', () => {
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
      text: 'Needs 1 approval from platform, and 2 approvals from a or eu/b.',
    },
  ])('shows $name', async ({ changed, text }) => {
    show(changed);
    expect(await screen.findByText(text)).toBeInTheDocument();
  });
});

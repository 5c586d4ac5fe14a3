import { renderInTestApp } from '@backstage/frontend-test-utils';
import type { Plan } from '@slipway/plugin-cluster-common';
import { screen, within } from '@testing-library/react';
import { plan } from '../__testUtils__/requestFixtures';
import { PlanView } from './PlanView';

const show = (changed: Partial<Plan>) =>
  renderInTestApp(<PlanView plan={{ ...plan, ...changed }} />);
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
      'ChangeGrow.',
    ]);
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

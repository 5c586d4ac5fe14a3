import { screen } from '@testing-library/react';
import {
  openForm,
  renderMenu,
  shoot,
  submitButton,
} from '../__testUtils__/renderMenu';
import { ownShoot } from '../../form/__testUtils__/fixtures';
import {
  choose,
  fill,
  input,
  planWith,
  press,
  select,
  user,
} from '../../form/__testUtils__/renderForm';
import { gardenerForms } from '.';

const poolPatch = (...workers: object[]) => ({ provider: { workers } });
const onePool = { spec: shoot(poolPatch(shoot().spec.provider.workers[0])) };
const remove = (title: string) =>
  user.click(screen.getByLabelText(`Remove ${title}`));

it.each([
  {
    form: 'Scale',
    edit: () => fill('Maximum nodes', '5'),
    patch: poolPatch({ name: 'a', maximum: 5 }),
  },
  {
    form: 'Add or remove a pool',
    edit: async () => {
      await press('Add a worker pool');
      await choose('Machine type', /^large/);
      await remove('Pool: a');
    },
    patch: poolPatch(
      { name: 'a', $patch: 'delete' },
      {
        name: 'pool-2',
        minimum: 1,
        maximum: 2,
        machine: { type: 'large', image: { name: 'linux', version: '8.2.0' } },
        zones: ['n-c', 'n-b'],
      },
    ),
  },
  {
    form: 'Machine type or image',
    edit: async () => {
      await choose('Machine type', /^large/);
      await choose('Image version', /^9\.0\.0/);
    },
    patch: poolPatch({
      name: 'a',
      machine: { type: 'large', image: { version: '9.0.0' } },
    }),
  },
  {
    form: 'Upgrade Kubernetes',
    edit: () => choose('Kubernetes version', '1.31.4'),
    patch: { kubernetes: { version: '1.31.4' } },
  },
  {
    form: 'Maintenance window',
    edit: () => choose('Window ends', '05:00'),
    patch: { maintenance: { timeWindow: { end: '050000+0100' } } },
  },
  {
    form: 'Hibernation schedule',
    edit: () => fill('Wakes up', '0 7 * * 1-5'),
    patch: {
      hibernation: { schedules: [{ start: '0 19 * * *', end: '0 7 * * 1-5' }] },
    },
  },
  {
    form: 'High availability',
    edit: () => choose('High availability', 'Survives the loss of a node'),
    patch: {
      controlPlane: {
        highAvailability: { failureTolerance: { type: 'node' } },
      },
    },
  },
])(
  '"$form" asks for its edit and nothing else',
  async ({ form, edit, patch }) => {
    const { submit } = await renderMenu(onePool);
    await openForm(form);
    await edit();
    expect(await submit()).toEqual({
      operation: 'update',
      patch: { spec: patch },
    });
  },
);

it.each([
  { name: 'odd values that the target does not offer', spec: ownShoot },
  { name: 'no workers and no version', spec: { spec: { region: 'north-1' } } },
  {
    name: 'a target that gives no options',
    spec: shoot(),
    answers: { getTargetOptions: () => Promise.reject(new Error('Down.')) },
  },
])(
  'changes nothing in any untouched form, with $name',
  async ({ spec, answers }) => {
    const { api } = await renderMenu({ spec }, { answers });
    for (const { label } of gardenerForms.specForms) {
      await openForm(label);
      await fill('Reason', 'Just looking');
      expect(screen.getByText('Nothing changes')).toBeVisible();
      expect(submitButton()).toBeDisabled();
      await press('Cancel');
    }
    expect(api.plan).not.toHaveBeenCalled();
  },
);

it('keeps an edit through a refresh, and does not undo what changed meanwhile', async () => {
  const { refresh, submit } = await renderMenu(onePool);
  await openForm('Scale');
  await fill('Maximum nodes', '5');
  refresh({
    spec: shoot({
      kubernetes: { version: '1.30.9' },
      ...poolPatch({ name: 'first' }, { name: 'a', minimum: 2, maximum: 2 }),
    }),
  });
  expect(input('Maximum nodes')).toHaveValue('5');
  expect((await submit()).patch).toEqual({
    spec: poolPatch({ name: 'a', maximum: 5 }),
  });
});

it('removes the last schedule without touching whether the cluster sleeps', async () => {
  const { submit } = await renderMenu();
  await openForm('Hibernation schedule');
  await remove('Schedule 1');
  expect((await submit()).patch).toEqual({
    spec: { hibernation: { schedules: null } },
  });
});

it('offers only the valid next versions', async () => {
  await renderMenu();
  await openForm('Upgrade Kubernetes');
  await user.click(select('Kubernetes version'));
  const options = [...document.querySelectorAll('[role=option]')];
  expect(options.map(option => option.getAttribute('data-key'))).toEqual([
    '1.31.4',
    '1.30.9',
    '1.30.2',
  ]);
});

it('does not offer to take the maintenance window away', async () => {
  await renderMenu();
  await openForm('Maintenance window');
  await user.click(select('Window begins'));
  expect(document.querySelector('[role=option]')).toHaveTextContent('00:00');
});

it('keeps the last pool, and takes a removal back', async () => {
  await renderMenu();
  await openForm('Add or remove a pool');
  await remove('Pool: a');
  expect(screen.queryByLabelText('Remove Pool: b')).toBeNull();
  await press('Keep it');
  expect(screen.getByText('Nothing changes')).toBeVisible();
});

it('does not give a new pool the name of one that is being removed', async () => {
  const { submit } = await renderMenu({
    spec: shoot(poolPatch({ name: 'a' }, { name: 'pool-2' })),
  });
  await openForm('Add or remove a pool');
  await remove('Pool: pool-2');
  await press('Add a worker pool');
  expect((await submit()).patch).toEqual({
    spec: poolPatch({ name: 'pool-2', $patch: 'delete' }, { name: 'pool-3' }),
  });
});

it('has a way back to a machine type that the target has dropped', async () => {
  await renderMenu({ spec: ownShoot });
  await openForm('Machine type or image');
  await choose('Machine type', /^large/);
  await press('Undo my edits');
  expect(select('Machine type')).toHaveTextContent('retired (not offered)');
  expect(screen.getByText('Nothing changes')).toBeVisible();
});

it('shows an error beside its input, and files nothing', async () => {
  const plan = planWith({
    severity: 'error',
    code: 'range',
    path: 'spec.provider.workers[0].maximum',
    message: 'It is below the minimum.',
  });
  await renderMenu(onePool, { answers: { plan } });
  await openForm('Scale');
  await fill('Reason', 'Less');
  await fill('Maximum nodes', '0');
  await screen.findByText('The plan has errors.');
  expect(input('Maximum nodes')).toHaveAccessibleDescription(
    /below the minimum/,
  );
  expect(submitButton()).toBeDisabled();
});

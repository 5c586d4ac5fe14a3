import {
  choose,
  fill,
  input,
  planWith,
  press,
  renderForm,
  select,
  shows,
  target,
  user,
} from './__testUtils__/renderForm';
import { screen, waitFor } from '@testing-library/react';
import { no, profile } from '../__testUtils__/clusterFixtures';
import { budget, cost } from '../__testUtils__/requestFixtures';
import { ownShoot } from './__testUtils__/fixtures';

const named = { target: 'north', name: 'shop' };
const listed = () =>
  screen
    .getAllByText(/./, { selector: '[role=option] *' })
    .map(option => option.textContent);
const unknownType = {
  severity: 'error',
  code: 'machine-type-unknown',
  path: 'spec.provider.workers[0].machine.type',
  message: 'There is no **retired**.',
} as const;

describe('the first questions', () => {
  it('need only a target and a name, and the review shows the plan instead of the spec', async () => {
    const form = await renderForm();
    await shows('Owner', 'team-a');
    await choose('Target', 'north');
    await fill('Name', 'shop');
    await shows('Machine type', 'small · 2 vCPU, 4 GiB');
    expect(input('Name')).toHaveAccessibleDescription(/At most 16 characters/);

    expect(await form.submit()).toMatchObject({
      ...named,
      owner: 'group:default/team-a',
      environment: 'development',
      reason: 'Load tests',
      plan: { digest: 'digest-of-shop' },
      spec: { spec: { kubernetes: { version: '1.31.4' } } },
    });
    expect(screen.getByText('Region: north-1')).toBeVisible();
    expect(screen.queryByText(/containerd/)).toBeNull();
  });

  it('take an end date, and plan with it', async () => {
    const plan = jest.fn(planWith());
    const expiresAt = new Date(2098, 2, 10, 8, 30).toISOString();
    const form = await renderForm({ ...named, expiresAt }, { plan });
    await shows('Machine type', 'small');
    await press('Add a week');

    const later = { expiresAt: new Date(2098, 2, 17, 23, 59).toISOString() };
    expect(await form.submit()).toMatchObject(later);
    expect(plan).toHaveBeenLastCalledWith(expect.objectContaining(later));
  });

  it('ask in plain words for what is missing', async () => {
    await renderForm();
    await shows('Owner', 'team-a');
    await press('Next');
    expect(await screen.findByText('Choose a target.')).toBeVisible();
    expect(screen.getByText('Give the cluster a name.')).toBeVisible();
  });

  it("list this provider's targets with their marks", async () => {
    await renderForm();
    await shows('Owner', 'team-a');
    await user.click(select('Target'));
    expect(listed()).toEqual([
      'north',
      'south · sandbox',
      'museum · read-only',
      'island · unreachable',
    ]);
  });

  it.each([
    {
      who: 'a developer their own groups',
      approver: false,
      owners: ['platform'],
    },
    {
      who: 'an approver every group',
      approver: true,
      owners: ['platform', 'team-a', 'team-b'],
    },
  ])('offer $who', async ({ approver, owners }) => {
    await renderForm(
      {},
      {
        getCaller: async () => ({
          ...profile,
          groups: ['group:default/platform'],
          approver,
        }),
      },
    );
    await shows('Owner', 'platform');
    await user.click(select('Owner'));
    expect(listed()).toEqual(owners);
  });
});

describe('what the platform team has set', () => {
  it('shows as a budget before the cluster has a name, then as cost and approval up to the review', async () => {
    const listBudgets = jest.fn(async () => [{ ...budget, added: undefined }]);
    const plan = async (intent: object) => ({
      ...(await planWith()(intent)),
      cost,
      budgets: [budget],
      policy: { outcome: 'automatic', rules: [], neverAutomatic: [] },
      reviews: [],
    });
    const form = await renderForm({ target: 'north' }, { listBudgets, plan });
    await screen.findByText('60 of 100 left');
    expect(listBudgets).toHaveBeenCalledWith({
      owner: 'group:default/team-a',
      target: 'north',
    });

    await fill('Name', 'shop');
    await screen.findByText('44 of 100 left');
    await screen.findByText(
      /^Cost: €300 to €1,200 a month. Approval: it runs at once/,
    );
    await form.submit();
    expect(
      screen.getByText('Approval: it runs at once, without a vote'),
    ).toBeVisible();
  });

  it("takes a target's forced environment, with its defaults, and offers no other", async () => {
    const listTargets = async () => [
      target('north', { environment: 'production' }),
    ];
    const form = await renderForm({ name: 'shop' }, { listTargets });
    await screen.findByText('Every cluster in north counts as production.');
    expect(input('Environment')).toHaveAttribute('readonly');
    await shows('Machine type', 'small');
    expect(await form.submit()).toMatchObject({
      environment: 'production',
      spec: { spec: { purpose: 'production' } },
    });
  });

  it('tells those who may request nothing before they fill anything in', async () => {
    const can = { ...profile.can, request: no('Auditors only read.') };
    await renderForm({}, { getCaller: async () => ({ ...profile, can }) });
    expect(await screen.findByText('Auditors only read.')).toBeVisible();
  });

  it('shows a denial on the first page, though no input has its path', async () => {
    const denial = {
      ...unknownType,
      code: 'policy-denied',
      path: '',
      message: 'Not on Fridays.',
    };
    await renderForm(named, { plan: planWith(denial) });
    await screen.findByText('The policy denies this.');
    expect(screen.getByText('Not on Fridays.')).toBeVisible();
  });
});

describe('a loaded spec', () => {
  it('is submitted as it came, after every section was opened', async () => {
    const form = await renderForm({ ...named, spec: ownShoot });
    await shows('Machine type', 'retired (not offered)');
    expect(screen.getByLabelText('gone (not offered)')).toBeChecked();
    for (const label of ['Minimum nodes', 'Maximum nodes'])
      await user.click(input(label));
    for (const section of [
      'Name, image and volume',
      'Infrastructure',
      'Network',
      'Purpose and availability',
      'Maintenance',
      'Hibernation',
      'YAML',
    ]) {
      await press(section);
    }
    expect((await form.submit()).spec).toStrictEqual(ownShoot);
  });

  it('is kept, with a warning, when the target changes', async () => {
    await renderForm({ ...named, spec: ownShoot });
    await shows('Machine type', 'retired (not offered)');
    await choose('Target', /south/);
    expect(await screen.findByText(/kept as they were/)).toBeVisible();
    expect(select('Machine type')).toHaveTextContent('retired');
    await press('Replace all with the defaults');
    await shows('Machine type', 'medium');
  });
});

it('moves untouched defaults to a new target, and keeps and marks what was chosen', async () => {
  await renderForm(named);
  await shows('Machine type', 'small');
  await choose('Machine type', /large/);
  await choose('Target', /south/);
  await shows('Kubernetes version', '1.35.1');
  await shows('Machine type', 'large (not offered)');
  expect(screen.getByText(/What you set yourself was kept/)).toBeVisible();
});

it('shows a finding as plain text beside its input, and flags a folded section', async () => {
  const network = {
    ...unknownType,
    path: 'spec.networking.nodes',
    message: 'Overlaps.',
  };
  await renderForm(named, { plan: planWith(unknownType, network) });
  await waitFor(() =>
    expect(select('Machine type')).toHaveAccessibleDescription(
      unknownType.message,
    ),
  );
  expect(screen.getByText('Has errors').closest('button')).toHaveTextContent(
    /^Network/,
  );
});

describe('the plan page', () => {
  it.each([
    {
      name: 'has errors',
      answers: { plan: planWith(unknownType) },
      says: unknownType.path,
    },
    {
      name: 'cannot be made',
      answers: { plan: () => Promise.reject(new Error('No route.')) },
      says: 'No route.',
    },
    {
      name: 'is still being made',
      answers: { plan: () => new Promise(() => {}) },
      says: /Planning/,
    },
    {
      name: 'is for a read-only target',
      on: 'museum',
      says: 'Who must approve',
    },
  ])(
    'goes no further while the plan $name, whatever digest a link gave',
    async ({ answers, on = 'north', says }) => {
      await renderForm(
        {
          name: 'shop',
          target: on,
          spec: ownShoot,
          reason: 'Tests',
          plan: { digest: 'given' },
        },
        answers,
      );
      await shows('Owner', 'team-a');
      await press('Next');
      await screen.findByText('Reason');
      await screen.findByText(says);
      await press('Review');
      await screen.findAllByText(/cannot be requested as it stands/);
      expect(screen.queryByText('Create')).toBeNull();
    },
  );
});

describe('the YAML view', () => {
  it('edits the same spec as the inputs', async () => {
    await renderForm({ ...named, spec: ownShoot });
    await press('YAML');
    await fill('Spec as YAML', 'spec:\n  kubernetes:\n    version: 1.31.4\n');
    await press('Settings');
    expect(select('Kubernetes version')).toHaveTextContent('1.31.4');
  });

  it('keeps text that it cannot read, and holds the page back', async () => {
    await renderForm({ ...named, spec: ownShoot });
    await press('YAML');
    await fill('Spec as YAML', 'spec:\n  version: 1.30');
    await screen.findByText(/Line 2: 1.30 would be read as the number 1.3/);
    expect(input('Spec as YAML')).toHaveValue('spec:\n  version: 1.30');
    expect(
      (input('Spec as YAML') as HTMLTextAreaElement).form!.checkValidity(),
    ).toBe(false);
  });
});

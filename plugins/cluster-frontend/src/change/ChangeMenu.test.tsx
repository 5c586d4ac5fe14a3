import { screen, waitFor } from '@testing-library/react';
import { openForm, renderMenu, submitButton } from './__testUtils__/renderMenu';
import { clusters, no, yes } from '../__testUtils__/clusterFixtures';
import { requestIn } from '../__testUtils__/requestFixtures';
import {
  choose,
  fill,
  input,
  planWith,
  press,
  select,
  shows,
  user,
} from '../form/__testUtils__/renderForm';

const endOfDay = (year: number, month: number, day: number) =>
  new Date(year, month - 1, day, 23, 59).toISOString();
const ending = { expiresAt: new Date(2098, 2, 10, 8, 30).toISOString() };
const discovered = {
  managed: false,
  can: { change: no('Adopt it first.'), adopt: yes, access: yes },
};

describe('the forms of every provider', () => {
  it.each([
    {
      name: 'extends an end date',
      form: 'End date',
      edit: () => press('Add a week'),
      asks: { expiresAt: endOfDay(2098, 3, 17) },
    },
    {
      name: 'removes an end date',
      form: 'End date',
      edit: () => press('No end date'),
      asks: { expiresAt: null },
    },
    {
      name: "hands over to a team that is not the user's",
      form: 'Hand over',
      edit: async () => {
        await shows('Owner', 'team-a');
        await choose('Owner', 'team-b');
      },
      asks: { owner: 'group:default/team-b' },
    },
    {
      name: 'changes the environment',
      form: 'Environment',
      edit: () => choose('Environment', 'Staging'),
      asks: { environment: 'staging' },
    },
    {
      name: 'sends only the edited fields of the YAML',
      form: 'Edit YAML',
      edit: () =>
        fill(
          'Spec as YAML',
          (input('Spec as YAML') as HTMLTextAreaElement).value.replace(
            'region: north-1',
            'purpose: testing',
          ),
        ),
      asks: { patch: { spec: { region: null, purpose: 'testing' } } },
    },
  ])('$name', async ({ form, edit, asks }) => {
    const { submit } = await renderMenu(ending);
    await openForm(form);
    expect(screen.getByText('Nothing changes')).toBeVisible();
    await edit();
    expect(await submit()).toEqual({ operation: 'update', ...asks });
  });

  it('says that approving an end date approves the deletion', async () => {
    await renderMenu();
    await openForm('End date');
    await press('In a month');
    expect(
      screen.getByText(/deleted on .* approves that deletion/),
    ).toBeVisible();
  });

  it('does not file an earlier edit while the YAML cannot be read', async () => {
    await renderMenu();
    await openForm('Edit YAML');
    await fill('Reason', 'Tidy');
    await fill('Spec as YAML', 'spec: { region: north-2 }');
    await waitFor(() => expect(submitButton()).toBeEnabled());
    await user.paste('\nversion: 1.30');
    expect(screen.getByText(/^Line 2: 1.30 would be read as/)).toBeVisible();
    expect(submitButton()).toBeDisabled();
  });

  it('releases', async () => {
    const { submit } = await renderMenu();
    await openForm('Release');
    expect(await submit()).toEqual({ operation: 'release' });
  });

  it('deletes only once the name is typed', async () => {
    const { submit } = await renderMenu();
    await openForm('Delete');
    await fill('Reason', 'Done');
    await fill('Type shop to confirm', 'Shop');
    await screen.findByText("Type the cluster's name.");
    expect(submitButton()).toBeDisabled();
    await fill('Type shop to confirm', 'shop');
    expect(await submit()).toEqual({ operation: 'delete' });
  });
});

describe('operations', () => {
  it('files one', async () => {
    const { submit } = await renderMenu();
    await openForm('Hibernate', 'Operate');
    expect(await submit()).toEqual({
      operation: 'operate',
      action: 'hibernate',
    });
  });

  it('says why one is not allowed', async () => {
    await renderMenu();
    await press('Operate');
    const reason = await screen.findByText('Nothing has failed.');
    expect(reason.closest('[role=menuitem]')).toHaveAttribute(
      'aria-disabled',
      'true',
    );
  });

  it('says why there are none to choose', async () => {
    const getOutlook = () =>
      Promise.reject(new Error('The token has expired.'));
    await renderMenu({}, { answers: { getOutlook } });
    await press('Operate');
    expect(await screen.findByText('The token has expired.')).toBeVisible();
  });
});

describe('adopting', () => {
  it("starts with the user's group, and offers nothing that the plan does not", async () => {
    const { submit } = await renderMenu({
      ...discovered,
      owner: 'group:default/platform',
    });
    await press('Adopt');
    await shows('Owner', 'team-a');
    await choose('Environment', 'Staging');
    await screen.findByText('Who must approve');
    expect(screen.queryByText(/^Take off/)).toBeNull();
    expect(await submit()).toEqual({
      operation: 'adopt',
      owner: 'group:default/team-a',
      environment: 'staging',
    });
  });

  it('offers to take off a deletion confirmation', async () => {
    const plan = planWith({
      severity: 'warning',
      code: 'deletion-confirmed',
      path: '',
      message: 'It is set.',
    });
    const { submit } = await renderMenu(discovered, { answers: { plan } });
    await press('Adopt');
    await user.click(
      await screen.findByText(/^Take off the deletion confirmation/),
    );
    expect(await submit()).toMatchObject({
      action: 'remove-deletion-confirmation',
    });
  });
});

describe('the menu', () => {
  it.each([
    ['Change', true],
    ['Adopt', false],
  ])('tells a user who may not "%s" why', async (label, managed) => {
    await renderMenu({
      managed,
      can: {
        change: no('Not to change.'),
        adopt: no('Not to adopt.'),
        access: yes,
      },
    });
    const button = screen.getByText(label).closest('button');
    expect(button).toBeDisabled();
    expect(button).toHaveAccessibleDescription(
      `Not to ${label.toLowerCase()}.`,
    );
  });

  it('offers only to release or delete a missing cluster', async () => {
    await renderMenu({
      status: { ...clusters.healthy.status, phase: 'missing' },
    });
    await press('Change');
    const items = [...document.querySelectorAll('[role=menuitem]')];
    expect(items.map(item => item.textContent)).toEqual(['Release', 'Delete']);
  });
});

describe('resubmitting', () => {
  const resubmit = (asked: object, name = 'shop') => {
    const intent = { operation: 'update', target: 'north', name, ...asked };
    const getRequest = async () =>
      requestIn('stale', { name, intent: intent as never });
    return renderMenu(
      {},
      { answers: { getRequest }, path: '/?tab=1&resubmit=r1' },
    );
  };
  const patch = (spec: object) => ({ patch: { spec } });

  it.each([
    [
      'Scale shop',
      patch({ provider: { workers: [{ name: 'b', maximum: 9 }] } }),
    ],
    [
      'Add or remove a pool of shop',
      patch({ provider: { workers: [{ name: 'a', $patch: 'delete' }] } }),
    ],
    [
      'Upgrade Kubernetes on shop',
      patch({ kubernetes: { version: '1.31.4' } }),
    ],
    [
      'Edit the YAML of shop',
      patch({ kubernetes: { version: '1.31.4' }, purpose: 'testing' }),
    ],
    ['Set an end date for shop', ending],
    ['Hand shop over to another team', { owner: 'group:default/team-b' }],
    [
      'Resubmit the request for shop',
      { operation: 'operate', action: 'hibernate' },
    ],
    ['Resubmit the request for shop', { ...ending, environment: 'staging' }],
  ])('opens "%s" with what was asked', async (title, asked) => {
    const { submit } = await resubmit(asked);
    await screen.findByText(title);
    expect(input('Reason')).toHaveValue('Load tests & 100% more');
    expect(await submit()).toEqual({ operation: 'update', ...asked });
    await screen.findByText('At /cluster-requests/r1');
  });

  it('takes only its own parameter out of the address when closed', async () => {
    await resubmit({ environment: 'staging' });
    await screen.findByText('What will happen');
    expect(select('Environment')).toHaveTextContent('Staging');
    await press('Cancel');
    expect(await screen.findByText('At /?tab=1')).toBeVisible();
  });

  it("refuses another cluster's request", async () => {
    await resubmit({ operation: 'delete' }, 'other');
    expect(await screen.findByText(/is for another cluster/)).toBeVisible();
    expect(screen.queryByText('What will happen')).toBeNull();
  });
});

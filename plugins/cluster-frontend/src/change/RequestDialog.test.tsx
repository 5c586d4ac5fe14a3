import type { Cluster } from '@slipway/plugin-cluster-common';
import { screen, waitFor } from '@testing-library/react';
import { openForm, renderMenu, submitButton } from './__testUtils__/renderMenu';
import {
  budget,
  plan as planned,
  requestIn,
} from '../__testUtils__/requestFixtures';
import {
  fill,
  input,
  planWith,
  press,
  user,
} from '../form/__testUtils__/renderForm';
import { RequestDialog } from './RequestDialog';

const render = (
  cluster: Partial<Cluster> = {},
  answers = {},
  replaces?: string,
) =>
  renderMenu(cluster, {
    answers,
    ui: live => (
      <RequestDialog
        cluster={live}
        title="Release"
        intent={{ operation: 'release', replaces }}
        onClose={() => {}}
      />
    ),
  });
const buttonBeside = async (obstacle: string) => {
  await screen.findByText(obstacle, { selector: '[role=status]' });
  return submitButton();
};

it('needs a reason, files the plan that was seen, and goes on to the request', async () => {
  const { api, submit } = await render();
  expect(await buttonBeside('Give a reason.')).toBeDisabled();
  await submit();
  expect(api.createRequest.mock.calls).toEqual([
    [
      {
        operation: 'release',
        target: 'north',
        name: 'shop',
        reason: 'Load tests',
        digest: planned.digest,
      },
    ],
  ]);
  await screen.findByText('At /cluster-requests/r1');
});

it('keeps the reason and plans again after a refusal', async () => {
  const plan = jest
    .fn()
    .mockResolvedValueOnce(planned)
    .mockResolvedValue({ ...planned, digest: 'newer' });
  const createRequest = jest
    .fn()
    .mockRejectedValueOnce(new Error('The plan has changed.'))
    .mockResolvedValue(requestIn('pending'));
  const { submit } = await render({}, { plan, createRequest });
  await submit();
  await screen.findByText('The plan has changed.');
  expect(input('Reason')).toHaveValue('Load tests');
  await submit();
  await waitFor(() =>
    expect(createRequest.mock.lastCall[0].digest).toBe('newer'),
  );
});

it.each([
  ['no-change', 'error', 'There is nothing to request.'],
  ['policy-denied', 'error', 'The policy denies this.'],
  ['budget-exceeded', 'error', 'This does not fit in the budget.'],
  ['not-permitted', 'error', 'You are not permitted to request this.'],
  ['target-read-only', 'warning', 'This target is read-only.'],
] as const)(
  'files nothing when the plan says %s',
  async (code, severity, obstacle) => {
    await render(
      {},
      { plan: planWith({ severity, code, path: '', message: 'No.' }) },
    );
    await fill('Reason', 'Please');
    expect(await buttonBeside(obstacle)).toBeDisabled();
  },
);

describe('a plan that needs no vote', () => {
  const automatic = (disruption: string) => ({
    plan: async () => ({
      ...planned,
      disruption,
      policy: { ...planned.policy, outcome: 'automatic' },
      reviews: [],
    }),
  });

  it('says on and beside its button that it runs at once', async () => {
    await render({}, automatic('rolling'));
    await fill('Reason', 'Please');
    const button = await buttonBeside('This runs at once, without a vote.');
    expect(button).toHaveTextContent('Run now');
    expect(button).toBeEnabled();
  });

  it('takes the typed name if it is destructive', async () => {
    const { submit } = await render({}, automatic('destructive'));
    await fill('Reason', 'Please');
    expect(await buttonBeside("Type the cluster's name.")).toBeDisabled();
    await fill('Type shop to confirm', 'shop');
    expect(await submit()).toEqual({ operation: 'release' });
  });
});

it("shows the owner's budget before anything is edited", async () => {
  await renderMenu({}, { answers: { listBudgets: async () => [budget] } });
  await openForm('Scale');
  expect(await screen.findByText('For team-a')).toBeVisible();
});

it('tries again when the plan could not be made', async () => {
  const plan = jest
    .fn()
    .mockRejectedValueOnce(new Error('No answer.'))
    .mockResolvedValue(planned);
  await render({}, { plan });
  expect(await buttonBeside('There is no plan to request.')).toBeDisabled();
  await press('Try again');
  expect(await screen.findByText('Who must approve')).toBeVisible();
});

it('links to an open request, and replaces it only if asked to', async () => {
  const { submit } = await render({ openRequestId: 'r0' });
  expect(await buttonBeside('Another request is open.')).toBeDisabled();
  expect(screen.getByText('the open request').closest('a')).toHaveAttribute(
    'href',
    '/cluster-requests/r0',
  );
  await user.click(screen.getByText(/^Cancel the open request/));
  expect(await submit()).toEqual({ operation: 'release', replaces: 'r0' });
});

it('asks again when another request has taken the place of the one to replace', async () => {
  const { refresh } = await render({ openRequestId: 'r0' }, {}, 'r0');
  expect(await buttonBeside('Give a reason.')).toBeDisabled();
  refresh({ openRequestId: 'r2' });
  expect(await buttonBeside('Another request is open.')).toBeDisabled();
});

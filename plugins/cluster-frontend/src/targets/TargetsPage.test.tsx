import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { profile, targets } from '../__testUtils__/clusterFixtures';
import { never, renderPortal } from '../__testUtils__/renderPortal';

const { real, sandbox } = targets;
const approver = { ...profile, approver: true };
const fine = {
  reachable: true,
  description: 'project shop at https://garden.example',
  missingRights: [],
  advice: [],
  checkedAt: '2026-01-01T00:00:00Z',
};
const expiry = (state: string) => ({
  credentials: { state, expiresAt: '2026-01-05T00:00:00Z' },
  advice: ['Replace the file.'],
});

function renderWith(checkup: object) {
  return renderPortal('/cluster-targets', {
    '/me': approver,
    [`/targets/${real.name}/check`]: { ...fine, ...checkup },
    // The other card must not wait for this one.
    [`/targets/${sandbox.name}/check`]: never,
  });
}

const card = async () =>
  within((await screen.findAllByRole('region', { name: real.title }))[0]);

it.each([
  [{}, 'Ready', fine.description],
  [expiry('expiring'), 'Credentials expire soon', 'Replace the file.'],
  [expiry('expired'), 'Credentials expired', 'Replace the file.'],
  [{ missingRights: ['create shoots'] }, 'Lacks rights', 'create shoots'],
  [{ reachable: false, error: 'No route.' }, 'Cannot be used', 'No route.'],
])('shows %j as "%s"', async (checkup, verdict, detail) => {
  renderWith(checkup);
  const { findByText, getByText } = await card();
  expect(await findByText(verdict)).toBeTruthy();
  expect(getByText(detail)).toBeTruthy();
});

it('checks again when it is asked to', async () => {
  const { answers } = renderWith({ reachable: false });
  const { findByText, getByRole } = await card();
  await findByText('Cannot be used');

  answers[`/targets/${real.name}/check`] = fine;
  await userEvent.click(getByRole('button', { name: 'Check again' }));

  expect(await findByText('Ready')).toBeTruthy();
});

it('is for approvers', async () => {
  renderPortal('/cluster-targets', { '/me': { ...profile, approver: false } });
  expect(
    await screen.findByText(/They are for the platform team/),
  ).toBeTruthy();
});

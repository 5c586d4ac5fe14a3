import '../../__testUtils__/desktopScreen';
import { renderInTestApp } from '@backstage/frontend-test-utils';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { Stepper } from '@backstage/plugin-scaffolder-react/alpha';
import type { Finding } from '@slipway/plugin-cluster-common';
import { configure, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { profile } from '../../__testUtils__/clusterFixtures';
import { plan } from '../../__testUtils__/requestFixtures';
import { clusterApiRef } from '../../api/clusterApiRef';
import * as components from '../components';
import { fields } from '../fields';
import { north, south, templateOf } from './fixtures';

configure({ asyncUtilTimeout: 20_000 });
jest.setTimeout(120_000);
// The stepper scrolls to the top of each page, which jsdom cannot.
window.scrollTo = () => {};

export const target = (name: string, marks = {}) => ({
  name,
  title: name,
  provider: 'gardener',
  sandbox: false,
  readOnly: false,
  observed: true,
  ...marks,
});

export const planWith =
  (...findings: Finding[]) =>
  async (intent: any) => ({
    ...plan,
    intent,
    findings,
    digest: `digest-of-${intent.name}`,
  });

export const user = userEvent.setup({ delay: null, pointerEventsCheck: 0 });

// Queries by role are slow on a page of this size, so these go by label and text.
export const select = (label: string) =>
  screen.getByLabelText(label, { selector: 'button' });
export const input = (label: string) =>
  screen.getByLabelText(label, { selector: 'input, textarea' });
export const press = async (text: string | RegExp) =>
  user.click(
    await screen.findByText(text, { selector: 'button, button *, [role=tab]' }),
  );
export const shows = (label: string, text: string) =>
  waitFor(() => expect(select(label)).toHaveTextContent(text));

export async function choose(label: string, option: string | RegExp) {
  await user.click(select(label));
  await user.click(
    await screen.findByText(option, { selector: '[role=option] *' }),
  );
}

export async function fill(label: string, text: string) {
  await user.clear(input(label));
  await user.paste(text);
}

/** The shipped template in the scaffolder's own stepper, against canned answers of the backend. */
export async function renderForm(
  initialState: object = {},
  answers: object = {},
  provider = 'gardener',
) {
  const api = {
    getCaller: async () => ({ ...profile, groups: ['group:default/team-a'] }),
    listBudgets: async () => [],
    listTargets: async () => [
      target('north'),
      target('south', { sandbox: true }),
      target('museum', { readOnly: true }),
      target('island', { observed: false }),
      target('elsewhere', { provider: 'rke' }),
    ],
    getTargetOptions: async (name: string) =>
      name === 'south' ? south : north,
    plan: planWith(),
    ...answers,
  };
  const groups = ['team-b', 'team-a'].map(name => ({
    kind: 'Group',
    metadata: { name },
  }));
  const onCreate = jest.fn();
  const steps = templateOf(provider).spec.parameters.map((schema: any) => ({
    title: schema.title,
    schema,
  }));
  await renderInTestApp(
    <Stepper
      manifest={{ title: 'Form', steps }}
      extensions={
        fields.map(field => ({
          ...field,
          component: components[field.name],
        })) as never
      }
      initialState={initialState as never}
      onCreate={onCreate}
    />,
    {
      apis: [
        [clusterApiRef, api],
        [catalogApiRef, { getEntities: async () => ({ items: groups }) }],
      ] as never,
    },
  );
  await screen.findByText('Target');

  return {
    /** Walks the remaining pages, and gives the parameters that the task would get. */
    async submit() {
      await press('Next');
      await screen.findByText('Who must approve');
      await fill('Reason', 'Load tests');
      await press('Review');
      await press('Create');
      return onCreate.mock.calls[0][0];
    },
  };
}

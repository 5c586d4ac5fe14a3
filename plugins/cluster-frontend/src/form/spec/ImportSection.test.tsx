import {
  choose,
  fill,
  input,
  press,
  renderForm,
  shows,
  user,
} from '../__testUtils__/renderForm';
import { ResponseError } from '@backstage/errors';
import { maxImportBytes } from '@slipway/plugin-cluster-common';
import { screen } from '@testing-library/react';
import { ownShoot } from '../__testUtils__/fixtures';

const item = (name: string) => ({ provider: 'gardener', name, spec: ownShoot });

async function openImport(importText: jest.Mock) {
  const form = await renderForm(
    { target: 'north', name: 'typed' },
    { importText },
  );
  await shows('Machine type', 'small');
  await press('Import a Shoot');
  return form;
}

async function paste(text: string) {
  await fill('Paste a Shoot', text);
  await press('Import this text');
}

it('takes over the name and the spec, and lists what was removed', async () => {
  const removed = {
    severity: 'info',
    code: 'removed',
    path: 'status',
    message: 'The status was left out.',
  };
  const importText = jest
    .fn()
    .mockResolvedValue({ items: [item('own')], findings: [removed] });
  const form = await openImport(importText);
  await paste('kind: Shoot');
  await screen.findByText(removed.message);
  expect(importText).toHaveBeenCalledWith({
    text: 'kind: Shoot',
    target: 'north',
  });
  expect(input('Paste a Shoot')).toHaveValue('');
  const { name, spec } = await form.submit();
  expect({ name, spec }).toStrictEqual({ name: 'own', spec: ownShoot });
});

it('changes nothing until one of several Shoots is chosen', async () => {
  await openImport(
    jest
      .fn()
      .mockResolvedValue({ items: [item('one'), item('two')], findings: [] }),
  );
  await paste('kind: List');
  await screen.findByText('Shoot to import');
  expect(input('Name')).toHaveValue('typed');
  await choose('Shoot to import', 'two');
  expect(input('Name')).toHaveValue('two');
});

it('gives the cause of a refusal, and keeps the text and the settings', async () => {
  await openImport(
    jest.fn().mockRejectedValue(new Error('Line 1: a bracket is not closed.')),
  );
  await paste('kind: [');
  await screen.findByText('Line 1: a bracket is not closed.');
  expect(input('Paste a Shoot')).toHaveValue('kind: [');
  await shows('Machine type', 'small');
});

it('keeps no text that is no cluster, since it may be a credential', async () => {
  const findings = [
    {
      severity: 'error',
      code: 'not-a-cluster',
      path: '',
      message: 'A kubeconfig.',
    },
  ];
  const body = {
    error: { name: 'InputError', message: 'Refused.', findings },
    findings,
    response: { statusCode: 400 },
  };
  const refusal = await ResponseError.fromResponse(
    new Response(JSON.stringify(body), {
      status: 400,
      headers: { 'content-type': 'application/json' },
    }),
  );
  await openImport(jest.fn().mockRejectedValue(refusal));
  await paste('token: planted');
  await screen.findByText('Nothing was imported');
  expect(input('Paste a Shoot')).toHaveValue('');
});

it('refuses a file over the limit without sending it', async () => {
  const importText = jest.fn();
  await openImport(importText);
  await user.upload(
    input('File to import'),
    new File(['x'.repeat(maxImportBytes + 1)], 'big.yaml'),
  );
  await screen.findByText('This is larger than the limit of 1 MB.');
  expect(importText).not.toHaveBeenCalled();
});

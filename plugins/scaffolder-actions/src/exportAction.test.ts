import { createMockDirectory } from '@backstage/backend-test-utils';
import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import { ClusterClient } from '@slipway/plugin-cluster-common';
import { parse } from 'yaml';
import { services } from './__testUtils__/mockBackend';
import { createExportAction } from './exportAction';

const action = createExportAction(services);
const { input: example } = parse(action.examples![0].example).steps[0];
const folder = createMockDirectory();

async function run(input: object, path = 'main.tf') {
  folder.setContent({ workspace: {} });
  jest.spyOn(ClusterClient.prototype, 'exportCluster').mockResolvedValue({
    formats: [
      { id: 'yaml', title: '', files: [{ path: 'a.yaml', content: 'a: 1' }] },
      { id: 'terraform', title: '', files: [{ path, content: 'locals {}' }] },
    ],
  });
  const ctx = createMockActionContext({
    input: { ...example, ...input },
    workspacePath: folder.resolve('workspace'),
  });
  await action.handler(ctx);
  return ctx;
}

const written = () => folder.content({ shouldReadAsText: true });

it('runs its example', async () => {
  const ctx = await run({});
  expect(written()).toEqual({
    workspace: { clusters: { checkout: { 'a.yaml': 'a: 1' } } },
  });
  expect(ctx.output).toHaveBeenCalledWith('files', [
    'clusters/checkout/a.yaml',
  ]);
});

it('writes the format that it is asked for', async () => {
  await run({ format: 'terraform', targetPath: undefined });
  expect(written()).toEqual({ workspace: { 'main.tf': 'locals {}' } });
});

it.each([
  [{ format: 'helm' }, undefined, 'It has: yaml, terraform.'],
  [{ targetPath: '..' }, undefined, 'outside its parent'],
  [{ format: 'terraform' }, '../../../main.tf', 'outside its parent'],
])('refuses %j with the file %s', async (input, path, cause) => {
  await expect(run(input, path)).rejects.toThrow(cause);
  expect(written()).toEqual({ workspace: {} });
});

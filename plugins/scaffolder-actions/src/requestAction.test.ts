import { mockCredentials } from '@backstage/backend-test-utils';
import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import {
  ClusterClient,
  newRequestSchema,
} from '@slipway/plugin-cluster-common';
import { parse } from 'yaml';
import { mockBackend, refusal, services } from './__testUtils__/mockBackend';
import { createRequestAction } from './requestAction';

const action = createRequestAction({
  ...services,
  appUrl: 'https://portal.example',
});
const developer = mockCredentials.user('user:default/developer');

function contextWith(input: object) {
  return {
    ...createMockActionContext({ input: input as any }),
    checkpoint: ({ fn }) => fn(),
    getInitiatorCredentials: async () => developer,
  } as any;
}

describe('cluster:request', () => {
  it.each(action.examples!)(
    'runs its example: $description',
    async ({ example }) => {
      const createRequest = jest
        .spyOn(ClusterClient.prototype, 'createRequest')
        .mockResolvedValue({ id: 'r1', state: 'pending' } as any);
      const { input } = parse(example).steps[0];
      const ctx = contextWith(input);
      await action.handler(ctx);

      expect(createRequest).toHaveBeenCalledWith(newRequestSchema.parse(input));
      expect(ctx.output).toHaveBeenCalledWith(
        'url',
        'https://portal.example/cluster-requests/r1',
      );
    },
  );

  it("files as the user, leaves out empty fields, and fails with the backend's words", async () => {
    const calls = mockBackend(
      refusal(400, 'spec: A new cluster needs a spec.'),
    );
    const intent = { operation: 'create', target: 'garden', name: 'shop' };
    await expect(
      action.handler(contextWith({ ...intent, owner: '', reason: null })),
    ).rejects.toThrow('spec: A new cluster needs a spec.');

    const token = mockCredentials.service.header({
      onBehalfOf: developer,
      targetPluginId: 'cluster',
    });
    expect(calls).toEqual([
      { path: '/api/cluster/requests', body: intent, authorization: token },
    ]);
  });
});

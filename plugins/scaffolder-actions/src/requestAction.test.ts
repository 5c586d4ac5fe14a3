import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import {
  ClusterClient,
  type ClusterRequest,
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

type Context = Parameters<typeof action.handler>[0];

function contextWith(input: Context['input']): Context {
  return {
    ...createMockActionContext({ input }),
    logger: mockServices.logger.mock(),
    checkpoint: async ({ fn }) => fn(),
    getInitiatorCredentials: async () => developer,
  };
}

function mockFiling(request: object) {
  return jest
    .spyOn(ClusterClient.prototype, 'createRequest')
    .mockResolvedValue({
      id: 'r1',
      state: 'pending',
      plan: { reviews: [] },
      ...request,
    } as unknown as ClusterRequest);
}

const intent = { operation: 'create', target: 'garden', name: 'shop' };

describe('cluster:request', () => {
  it.each(action.examples!)(
    'runs its example: $description',
    async ({ example }) => {
      const createRequest = mockFiling({});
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

  it.each([
    {
      automatic: true,
      approvedBy: 'automatic',
      plan: {
        policy: {
          rules: [
            { name: 'small', effect: 'approve' },
            { name: 'old', effect: 'warn' },
          ],
        },
      },
      approval: 'It was approved automatically, by the rule small.',
    },
    {
      automatic: false,
      plan: {
        reviews: [
          { votes: 2, groups: ['platform', 'sre'] },
          { votes: 1, groups: ['finance'] },
        ],
      },
      approval:
        'It needs 2 votes from platform or sre and 1 vote from finance.',
    },
  ])('says: $approval', async ({ automatic, approval, ...request }) => {
    mockFiling(request);
    const ctx = contextWith(intent);
    await action.handler(ctx);

    expect(ctx.logger.info).toHaveBeenCalledWith(
      `Filed request r1. ${approval}`,
    );
    expect(ctx.output).toHaveBeenCalledWith('automatic', automatic);
    expect(ctx.output).toHaveBeenCalledWith('approval', approval);
  });

  it('only plans in a dry run, and fails for errors as filing would', async () => {
    const createRequest = mockFiling({});
    const planned = {
      findings: [],
      policy: { outcome: 'review' },
      reviews: [{ votes: 1, groups: ['platform'] }],
    };
    const error = { severity: 'error', path: 'name', message: 'It is taken.' };
    const plan = jest
      .spyOn(ClusterClient.prototype, 'plan')
      .mockResolvedValueOnce(planned as never)
      .mockResolvedValueOnce({ ...planned, findings: [error] } as never);
    const ctx = {
      ...contextWith({ ...intent, reason: 'Why' }),
      isDryRun: true,
    };

    await action.handler(ctx);
    await expect(action.handler(ctx)).rejects.toThrow('name: It is taken.');

    expect(createRequest).not.toHaveBeenCalled();
    expect(plan).toHaveBeenCalledWith(intent);
    expect(ctx.output).toHaveBeenCalledWith('state', 'dry-run');
    expect(ctx.logger.info).toHaveBeenCalledWith(
      'A dry run files nothing. It needs 1 vote from platform.',
    );
  });

  it("files as the user, leaves out empty fields, and fails with the backend's words", async () => {
    const calls = mockBackend(
      refusal(400, 'spec: A new cluster needs a spec.'),
    );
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

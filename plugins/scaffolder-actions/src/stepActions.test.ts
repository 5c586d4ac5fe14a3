import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import { runInterruptedMessage } from '@slipway/plugin-cluster-common/internal';
import { parse } from 'yaml';
import { mockBackend, refusal, services } from './__testUtils__/mockBackend';
import { createStepActions } from './stepActions';

const actions = createStepActions(services);
const [action] = actions;

function startedBy(
  initiator: BackstageCredentials,
  input = { requestId: 'r1' },
) {
  return {
    ...createMockActionContext({ input }),
    task: { id: 'task-1' },
    getInitiatorCredentials: async () => initiator,
  };
}

const slipway = mockCredentials.service('plugin:cluster');
const progress = (state: string, rest = {}) =>
  Response.json({ state, log: [], ...rest });

describe('the step actions', () => {
  it.each(actions)(
    '$id runs its example',
    async ({ id, examples, handler }) => {
      const [step] = parse(
        examples![0].example.replace('${{ parameters.requestId }}', 'r1'),
      ).steps;
      const calls = mockBackend(
        progress('succeeded', { result: { uid: 'u' } }),
      );
      const ctx = startedBy(slipway, step.input);
      await handler(ctx);

      expect(step.action).toBe(id);
      expect(calls).toMatchObject([
        {
          path: `/api/cluster/runs/r1/steps/${encodeURIComponent(id)}`,
          body: { taskId: 'task-1' },
        },
      ]);
      expect(ctx.output).toHaveBeenCalledWith('result', { uid: 'u' });
    },
  );

  it.each([
    { name: 'a user', initiator: mockCredentials.user() },
    {
      name: 'another service',
      initiator: mockCredentials.service('external:script'),
    },
  ])('call nobody when $name starts the template', async ({ initiator }) => {
    const calls = mockBackend();
    await expect(action.handler(startedBy(initiator))).rejects.toThrow(
      'Only Slipway starts this template',
    );
    expect(calls).toEqual([]);
  });

  it('copy each log line once, and ride out a restart of the backend', async () => {
    const line = (id: number) => ({
      id,
      at: '',
      level: 'info',
      message: `line ${id}`,
    });
    const calls = mockBackend(
      progress('running', { log: [line(4)] }),
      new TypeError('fetch failed'),
      refusal(503, 'Starting'),
      progress('skipped', { log: [line(5)] }),
    );
    const ctx = { ...startedBy(slipway), logger: mockServices.logger.mock() };
    await action.handler(ctx);

    expect(calls.map(call => call.body.after)).toEqual([undefined, 4, 4, 4]);
    expect(ctx.logger.info.mock.calls).toEqual([['line 4'], ['line 5']]);
    expect(ctx.output).toHaveBeenCalledWith('state', 'skipped');
  });

  it('end without an error, and ask no more, when the step is deferred', async () => {
    const calls = mockBackend(progress('deferred'));
    const ctx = startedBy(slipway);
    await action.handler(ctx);

    expect(calls).toHaveLength(1);
    expect(ctx.output).toHaveBeenCalledWith('state', 'deferred');
  });

  it('end as interrupted when the process shuts down', async () => {
    const shutdown = new AbortController();
    const [stopping] = createStepActions({
      ...services,
      shutdown: shutdown.signal,
    });
    mockBackend(
      progress('running', {
        log: [{ id: 1, at: '', level: 'info', message: 'Begun.' }],
      }),
    );
    const logger = mockServices.logger.mock({ info: () => shutdown.abort() });
    await expect(
      stopping.handler({ ...startedBy(slipway), logger }),
    ).rejects.toThrow(runInterruptedMessage);
  });

  it('do not end as interrupted when somebody cancels the task', async () => {
    mockBackend();
    const signal = AbortSignal.abort(new Error('Cancelled.'));
    await expect(
      action.handler({ ...startedBy(slipway), signal }),
    ).rejects.toThrow(/^Cancelled/);
  });

  it.each([
    {
      name: 'the step failed',
      answer: () => progress('failed', { error: 'The cause' }),
    },
    {
      name: 'the request was cancelled',
      answer: () => progress('cancelled', { error: 'The cause' }),
    },
    { name: 'the backend refuses', answer: () => refusal(403, 'The cause') },
  ])('fail with the cause when $name', async ({ answer }) => {
    const calls = mockBackend(answer());
    await expect(action.handler(startedBy(slipway))).rejects.toThrow(
      'The cause',
    );
    expect(calls).toHaveLength(1);
  });
});

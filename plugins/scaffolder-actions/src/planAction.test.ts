import { mockServices } from '@backstage/backend-test-utils';
import { createMockActionContext } from '@backstage/plugin-scaffolder-node-test-utils';
import {
  ClusterClient,
  planRequestSchema,
} from '@slipway/plugin-cluster-common';
import { parse } from 'yaml';
import { services } from './__testUtils__/mockBackend';
import { createPlanAction } from './planAction';

const action = createPlanAction(services);
const { input } = parse(action.examples![0].example).steps[0];

it.each([
  { severity: 'warning', level: 'warn', ok: true },
  { severity: 'error', level: 'error', ok: false },
])(
  'runs its example, and logs each $severity',
  async ({ severity, level, ok }) => {
    const findings = [{ severity, path: 'spec.region', message: 'Far away.' }];
    const plan = jest
      .spyOn(ClusterClient.prototype, 'plan')
      .mockResolvedValue({ digest: 'abc', findings } as never);
    const logger = mockServices.logger.mock();
    const ctx = { ...createMockActionContext({ input }), logger };

    await action.handler(ctx);

    expect(plan).toHaveBeenCalledWith(planRequestSchema.parse(input));
    expect(logger[level]).toHaveBeenCalledWith('spec.region: Far away.');
    expect(ctx.output).toHaveBeenCalledWith('ok', ok);
    expect(ctx.output).toHaveBeenCalledWith('digest', 'abc');
  },
);

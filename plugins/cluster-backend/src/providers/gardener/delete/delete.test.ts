import { gardenerSteps } from '@slipway/plugin-cluster-common';
import { listClusters, stepContext } from '../../shared/__testUtils__/drive';
import { codesOf, startWithShoot } from '../__testUtils__/lifecycle';
import { generations } from '../__testUtils__/sandbox';
import { confirmationAnnotation } from '../confirmation';
import { markAnnotation } from '../shoot';

jest.setTimeout(30_000);

let web: Awaited<ReturnType<typeof startWithShoot>>;
afterEach(() => web.stop());

const gone = () => web.until(shoot => !shoot);
const failed = () =>
  web.until(
    ({ metadata, status }) =>
      status.lastOperation.state === 'Failed' &&
      status.observedGeneration === metadata.generation,
  );

describe.each(generations)('deleting on Gardener %s', generation => {
  beforeEach(async () => {
    web = await startWithShoot({ generation });
  });

  it('says what goes, and confirms nothing by planning', async () => {
    const before = await web.live();
    const plan = await web.plan('delete');

    expect(plan.findings).toEqual([]);
    expect(plan.externalId).toBe(web.cluster.externalId);
    expect(plan.changes).toMatchObject([
      {
        disruption: 'destructive',
        description: expect.stringMatching(
          /1 to 3 nodes of pool main.*control plane.*etcd.*load balancers and volumes/,
        ),
      },
    ]);
    expect(await web.live()).toEqual(before);
  });

  it('deletes the Shoot, and can be repeated when it is gone', async () => {
    const plan = await web.plan('delete');
    await web.run(plan);
    await gone();

    expect((await web.run(plan)).lines.at(-1)).toMatch(/already gone/);
  });

  it('writes nothing to a Shoot that is being deleted', async () => {
    web.garden.setFaults({
      failShoots: { web: 'ERR_CLEANUP_CLUSTER_RESOURCES' },
    });
    const plan = await web.plan('delete');
    await web.run(plan);
    const { metadata } = await web.live();

    expect((await web.run(plan)).lines.at(-1)).toMatch(/already being deleted/);
    expect((await web.live()).metadata.generation).toBe(metadata.generation);
    expect(codesOf(await web.plan('delete'))).toEqual([
      'info cluster-deleting',
    ]);
  });

  it('plans no step for a missing cluster, and spares its namesake', async () => {
    const approved = await web.plan('delete');
    await web.remove();
    const whileMissing = await web.plan('delete');
    const stranger = await web.create();
    await web.run(approved);

    expect(await web.live()).toEqual(stranger);
    for (const plan of [whileMissing, await web.plan('delete')]) {
      expect(plan).toMatchObject({ findings: [], changes: [{ path: '' }] });
      expect(plan.skippedSteps).toHaveLength(3);
    }
  });

  it("goes by the mark only until the Shoot's UID is known", async () => {
    await web.annotate({ [markAnnotation]: 'ours' });
    const lossFor = async (externalId?: string) => {
      const { disruption } = (
        await web.connection.plan({
          intent: { operation: 'delete', target: 'test', name: 'web' },
          cluster: { id: 'ours', externalId },
        })
      ).changes[0];
      return disruption;
    };

    expect(await lossFor(undefined)).toBe('destructive');
    expect(await lossFor('the-original')).toBe('none');
  });

  it('spares a namesake that appears just before the call', async () => {
    const context = stepContext(await web.plan('delete'));
    const log = jest.fn().mockImplementationOnce(async () => {
      await web.remove();
      await web.create();
      await web.annotate({ [confirmationAnnotation]: 'true' });
    });
    await web.connection.steps[gardenerSteps.confirmDeletion.id](context);
    await web.connection.steps[gardenerSteps.delete.id]({ ...context, log });

    const { metadata } = await web.live();
    expect(metadata.uid).not.toBe(web.cluster.externalId);
    expect(metadata.deletionTimestamp).toBeUndefined();
  });

  it('fails when Gardener gives up, and retries on a retry', async () => {
    web.garden.setFaults({ failShoots: { web: 'ERR_INFRA_DEPENDENCIES' } });
    const plan = await web.plan('delete');
    const { results } = await web.run(plan);
    await failed();
    const [observation] = await listClusters(web.connection);

    expect(web.connection.judge({ plan, results, observation })).toEqual({
      state: 'failed',
      message: expect.stringMatching(/gave up deleting.*still has ports/),
    });

    web.garden.setFaults({});
    const retry = await web.run(plan);
    expect(
      web.connection.judge({ plan, results: retry.results, observation }),
    ).toEqual({ state: 'waiting' });
    await gone();
  });

  it('is refused by a read-only target, even when confirmed', async () => {
    const before = await web.annotate({ [confirmationAnnotation]: 'true' });
    const step = web.connect('admin', true).steps[gardenerSteps.delete.id];

    await expect(step(stepContext(await web.plan('delete')))).rejects.toThrow(
      'This target is read-only.',
    );
    expect(await web.live()).toEqual(before);
  });

  it("stops at a viewer's rights, before any write", async () => {
    const verify = web.connect('viewer').steps[gardenerSteps.verify.id];

    await expect(verify(stepContext(await web.plan('delete')))).rejects.toThrow(
      /may not patch shoots or delete shoots/,
    );
  });
});

describe.each(generations)('with dual approval on Gardener %s', generation => {
  beforeEach(async () => {
    web = await startWithShoot({ generation, dualApproval: true });
  });

  it('leaves the confirming to a person, and then deletes', async () => {
    const plan = await web.plan('delete');
    const command = `kubectl annotate shoot web -n ${web.garden.namespace} ${confirmationAnnotation}=true`;
    expect(codesOf(plan)).toEqual(['warning dual-approval']);
    expect(plan.findings[0].message).toContain(command);

    const before = await web.live();
    await expect(web.run(plan)).rejects.toThrow(command);
    expect(await web.live()).toEqual(before);

    await web.annotate({ [confirmationAnnotation]: 'true' });
    const confirmed = await web.plan('delete');
    expect(codesOf(confirmed)).toEqual(['info dual-approval']);
    expect(confirmed.changes).toEqual(plan.changes);
    await web.run(plan);
    await gone();
  });

  it("does not count its own account's confirmation", async () => {
    await web.project.client.patch(web.project.resources.Shoot, 'web', {
      metadata: { annotations: { [confirmationAnnotation]: 'true' } },
    });
    const plan = await web.plan('delete');

    expect(codesOf(plan)).toEqual(['warning dual-approval']);
    await expect(web.run(plan)).rejects.toThrow(/must confirm anew/);
  });
});

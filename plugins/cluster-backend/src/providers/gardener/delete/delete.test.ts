import {
  gardenerSteps,
  removeDeletionConfirmation,
} from '@slipway/plugin-cluster-common/internal';
import {
  KubernetesApiError,
  KubernetesClient,
} from '../../../connectors/kubernetes';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import { listClusters, stepContext } from '../../shared/__testUtils__/drive';
import { codesOf, startWithShoot } from '../__testUtils__/lifecycle';
import { generations } from '../__testUtils__/sandbox';
import { confirmationAnnotation } from '../confirmation';
import { markAnnotation } from '../shoot';

jest.setTimeout(30_000);

let web: Awaited<ReturnType<typeof startWithShoot>>;
afterEach(() => web.stop());

const refusal = new KubernetesApiError(403, { message: 'Denied by a policy.' });
const failNextDelete = (failure: Error) =>
  jest
    .spyOn(KubernetesClient.prototype, 'delete')
    .mockRejectedValueOnce(failure);
const annotations = async () => (await web.live()).metadata.annotations;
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

  it('takes its confirmation off when refused, and confirms again on a retry', async () => {
    const before = await annotations();
    const plan = await web.plan('delete');
    failNextDelete(refusal);

    await expect(web.run(plan)).rejects.toBe(refusal);
    expect(await annotations()).toEqual(before);
    await web.run(plan);
    await gone();
  });

  it.each([
    ["another's confirmation when refused", 'true', refusal],
    ['its own in an outage', null, new TargetUnavailableError('Down.')],
  ])('leaves %s', async (_, theirs, failure) => {
    await web.annotate({ [confirmationAnnotation]: theirs });
    failNextDelete(failure);

    await expect(web.run(await web.plan('delete'))).rejects.toBe(failure);
    expect(await annotations()).toHaveProperty([confirmationAnnotation]);
  });

  it('takes off by request what a cancelled deletion left, twice over', async () => {
    const before = await annotations();
    const planRemoval = () => web.plan('operate', removeDeletionConfirmation);
    expect(codesOf(await planRemoval())).toEqual(['error action-refused']);
    await web.connection.steps[gardenerSteps.confirmDeletion.id](
      stepContext(await web.plan('delete')),
    );

    const plan = await planRemoval();
    expect(plan).toMatchObject({
      findings: [],
      changes: [{ disruption: 'none' }],
    });
    const [earlier] = await listClusters(web.connection);
    await web.run(plan);
    const { results } = await web.run(plan);
    const [later] = await listClusters(web.connection);

    expect(await annotations()).toEqual(before);
    expect(later.spec).toEqual(earlier.spec);
    expect(
      [earlier, later].map(
        observation =>
          web.connection.judge({ plan, results, observation }).state,
      ),
    ).toEqual(['waiting', 'succeeded']);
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

import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import { listClusters } from '../../shared/__testUtils__/drive';
import { codesOf, startWithShoot } from '../__testUtils__/lifecycle';
import { generations } from '../__testUtils__/sandbox';
import { confirmationAnnotation } from '../confirmation';
import { markAnnotation } from '../shoot';

jest.setTimeout(30_000);

describe.each(generations)('adopting on Gardener %s', generation => {
  let web: Awaited<ReturnType<typeof startWithShoot>>;
  beforeEach(async () => {
    web = await startWithShoot({ generation });
  });
  afterEach(() => web.stop());

  it('describes the cluster, and changes nothing by planning', async () => {
    const before = await web.live();
    const plan = await web.plan('adopt');

    expect(codesOf(plan)).toEqual(['info no-other-writer-seen']);
    expect(plan).toMatchObject({
      externalId: web.cluster.externalId,
      changes: [{ path: '', disruption: 'none' }],
      size: { nodes: { min: 1, max: 3 }, cpus: { min: 2, max: 6 } },
    });
    expect(plan.facts).toContainEqual({
      label: 'Kubernetes',
      value: before.spec.kubernetes.version,
    });
    expect(await web.live()).toEqual(before);
  });

  it('adds the mark alone, and only once', async () => {
    const before = await web.live();
    const plan = await web.plan('adopt');
    const first = await web.run(plan);
    const after = await web.live();

    expect(after.spec).toEqual(before.spec);
    expect(after.metadata).toMatchObject({
      generation: before.metadata.generation,
      labels: before.metadata.labels,
    });
    expect(after.metadata.annotations).toEqual({
      ...before.metadata.annotations,
      [markAnnotation]: first.clusterId,
    });
    expect([...first.ledger]).toEqual([`Shoot/${web.cluster.externalId}`]);
    expect((await web.run(plan, first)).results).toEqual(first.results);
    expect(await web.live()).toEqual(after);
  });

  it('is done when the mark is seen', async () => {
    const [before] = await listClusters(web.connection);
    const plan = await web.plan('adopt');
    const { results } = await web.run(plan);
    const [after] = await listClusters(web.connection);

    expect(
      [before, after, { ...after, externalId: 'another' }].map(
        observation =>
          web.connection.judge({ plan, results, observation }).state,
      ),
    ).toEqual(['waiting', 'succeeded', 'failed']);
  });

  it('warns of a mark that is there, and replaces it', async () => {
    await web.annotate({ [markAnnotation]: 'earlier' });
    const plan = await web.plan('adopt');
    const { clusterId } = await web.run(plan);

    expect(codesOf(plan)).toContain('warning mark-present');
    expect((await web.live()).metadata.annotations[markAnnotation]).toBe(
      clusterId,
    );
  });

  it('takes off a deletion confirmation only when asked to', async () => {
    await web.annotate({ [confirmationAnnotation]: 'True' });
    const confirmation = async () =>
      (await web.live()).metadata.annotations[confirmationAnnotation];

    const plain = await web.plan('adopt');
    const first = await web.run(plain);
    expect(codesOf(plain)).toContain('warning deletion-confirmed');
    expect(await confirmation()).toBe('True');

    const asked = await web.plan('adopt', removeDeletionConfirmation);
    await web.run(asked, { ...first, plan: asked });
    expect(codesOf(asked)).toContain('info deletion-confirmed');
    expect(asked.changes).toHaveLength(2);
    expect(await confirmation()).toBeUndefined();
  });

  it('refuses an unknown action', async () => {
    expect(codesOf(await web.plan('adopt', 'wake'))).toContain(
      'error action-unknown',
    );
  });

  it('refuses a Shoot that is being deleted', async () => {
    const plan = await web.plan('adopt');
    web.garden.setFaults({ failShoots: { web: 'ERR_INFRA_DEPENDENCIES' } });
    await web.startDeleting();

    expect(codesOf(await web.plan('adopt'))).toContain(
      'error cluster-deleting',
    );
    await expect(web.run(plan)).rejects.toThrow(/being deleted/);
  });

  it('leaves another Shoot of the name alone', async () => {
    const plan = await web.plan('adopt');
    await web.remove();
    const stranger = await web.create();

    await expect(web.run(plan)).rejects.toMatchObject({
      name: 'ConflictError',
    });
    expect(codesOf(await web.plan('adopt'))).toEqual([
      expect.stringMatching(/^error /),
    ]);
    expect(await web.live()).toEqual(stranger);
  });
});

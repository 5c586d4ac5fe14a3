import { outlookSchema } from '@slipway/plugin-cluster-common';
import { outlookOf } from '.';
import type { Observation } from '../../provider';
import { listClusters } from '../../shared/__testUtils__/drive';
import { generations, startTarget } from '../__testUtils__/sandbox';
import { edited } from '../__testUtils__/shoots';

describe.each(generations)('the outlook on Gardener %s', generation => {
  let target: Awaited<ReturnType<typeof startTarget>>;
  let asleep: Observation;
  beforeAll(async () => {
    target = await startTarget({ generation, existingShoots: true });
    const clusters = await listClusters(target.connection);
    asleep = clusters.find(({ status }) => status.phase === 'hibernated')!;
  });
  afterAll(() => target.stop());

  const outlookWith = async (edits = {}, dashboardUrl?: string) =>
    outlookSchema.parse(
      await outlookOf(target.project, edited(asleep, edits), { dashboardUrl }),
    );

  it('has what is coming up, and what can be done', async () => {
    const { upcoming, actions, consoleUrl } = await outlookWith();

    expect(upcoming.map(({ label }) => label).sort()).toEqual([
      'Next hibernation',
      'Next maintenance',
      'Next wake-up',
    ]);
    expect(actions).toContainEqual(
      expect.objectContaining({ id: 'wake', allowed: true }),
    );
    expect(consoleUrl).toBeUndefined();
  });

  it('expects nothing of a cluster that is being deleted', async () => {
    const { upcoming } = await outlookWith({ 'status.phase': 'deleting' });

    expect(upcoming).toEqual([]);
  });

  it("has a deprecated version's end of support from the profile", async () => {
    const { profiles }: any = await target.connection.options();
    const { version, expiresAt } = profiles
      .find(({ name }: any) => name === target.spec.spec.cloudProfile.name)
      .versions.find(
        (each: any) => each.classification === 'deprecated' && each.expiresAt,
      );

    expect(
      (await outlookWith({ 'spec.spec.kubernetes.version': version })).support,
    ).toEqual({ classification: 'deprecated', endsAt: expiresAt });
  });

  it.each(['kubernetes.version', 'cloudProfile.name'])(
    'says nothing of support when its %s is no longer listed',
    async path => {
      const { support } = await outlookWith({ [`spec.spec.${path}`]: '1.2.3' });

      expect(support).toBeUndefined();
    },
  );

  it.each([
    ['https://dashboard.example', 'https://dashboard.example'],
    ['https://example.org/gardener/', 'https://example.org/gardener'],
    ['https://example.org/gardener', 'https://example.org/gardener'],
  ])('links to the Dashboard at %s', async (configured, base) => {
    expect((await outlookWith({}, configured)).consoleUrl).toBe(
      `${base}/namespace/${target.garden.namespace}/shoots/${asleep.name}`,
    );
  });
});

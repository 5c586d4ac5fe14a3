import type { TestDatabaseId } from '@backstage/backend-test-utils';
import type {
  Campaign,
  CampaignState,
  NewCampaign,
} from '@slipway/plugin-cluster-common';
import { merge } from 'lodash';
import { eventually } from '../../__testUtils__/eventually';
import { shootSpec, startWorld } from '../../__testUtils__/startWorld';

export const upgrade = { kind: 'upgrade', version: '1.31' } as const;

/** A world with Shoots at 1.30, by name and team, whose tasks run by themselves. */
export async function startFleet(
  databaseId: TestDatabaseId,
  teams: Record<string, string>,
  options?: Parameters<typeof startWorld>[1],
) {
  const world = await startWorld(databaseId, options);
  const scaffold = world.scaffolder.scaffold.getMockImplementation()!;
  let gate = Promise.resolve();
  world.scaffolder.scaffold.mockImplementation(async task => {
    // A task that outlives its request or its backend fails, as a real one would.
    gate.then(() => world.runSteps(task.values.requestId)).catch(() => {});
    return scaffold(task);
  });
  for (const [name, team] of Object.entries(teams)) {
    await world.kubernetes.create(
      merge(world.shootHeader(name), shootSpec(), {
        metadata: { labels: { team } },
        spec: { kubernetes: { version: '1.30.8' } },
      }),
    );
  }
  for (const name of Object.keys(teams)) {
    const status = { phase: 'ready', health: 'healthy' };
    await world.clusterBecomes({ status }, name);
  }

  const fleet = {
    world,

    /** Keeps new tasks from running their steps, until the result is called. */
    holdTasks() {
      let release!: () => void;
      gate = new Promise(resolve => (release = resolve));
      return release;
    },

    becomes: ({ id, requester }: Campaign, expected: CampaignState | object) =>
      eventually(async () => {
        const campaign = await world
          .as(requester.split('/')[1])
          .getCampaign(id);
        expect(campaign).toMatchObject(
          typeof expected === 'string' ? { state: expected } : expected,
        );
        return campaign;
      }),

    async draft(rest: Partial<NewCampaign> = {}, user = 'platform-1') {
      const proposal = { title: 'Spring', change: upgrade, ...rest };
      return fleet.becomes(
        await world.as(user).createCampaign(proposal),
        'draft',
      );
    },

    submit: ({ id, digest, requester }: Campaign) =>
      world.as(requester.split('/')[1]).submitCampaign(id, { digest: digest! }),

    vote: ({ id, digest }: Campaign, user = 'platform-2') =>
      world.as(user).approveCampaign(id, { digest: digest! }),

    launch: async (draft: Campaign) => fleet.vote(await fleet.submit(draft)),

    async adoptAll() {
      const draft = await fleet.draft({
        change: { kind: 'adopt', owners: { from: 'label', label: 'team' } },
        rollout: { canarySize: 100 },
      });
      return fleet.becomes(await fleet.launch(draft), 'finished');
    },

    async members({ id }: Campaign, user = 'platform-1') {
      const { items } = await world.as(user).listCampaignMembers(id);
      return Object.fromEntries(items.map(member => [member.name, member]));
    },

    async versions() {
      return Object.fromEntries(
        (await world.shoots()).map(({ metadata, spec }) => [
          metadata.name,
          spec.kubernetes.version,
        ]),
      );
    },
  };
  return fleet;
}

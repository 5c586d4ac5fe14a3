import { databases } from '../__testUtils__/databases';
import { order, startWorld } from '../__testUtils__/startWorld';
import { Planner } from '../planning/Planner';

describe.each(databases.eachSupportedId())('plan limit on %s', databaseId => {
  it("refuses a user's plans and requests past the limit before planning, and nothing else", async () => {
    const world = await startWorld(databaseId, {
      cluster: { maxPlansPerMinute: 2 },
    });
    const developer = world.as('developer');
    await developer.plan(order());
    const { id, plan } = await developer.createRequest(order());

    const planning = jest.spyOn(Planner.prototype, 'plan');
    for (const path of ['/plans', '/requests']) {
      const refusal = await world.fetch(path, JSON.stringify(order()));
      expect(refusal.status).toBe(429);
      expect((await refusal.json()).error.message).toBe(
        `You have reached the limit of 2 plans a minute. Try again in ${Number(refusal.headers.get('retry-after'))} s. To change many clusters, use a campaign.`,
      );
    }
    expect(planning).not.toHaveBeenCalled();

    await world.as('teammate').plan(order({ name: 'till' }));
    await world.as('platform-1').approve(id, plan);
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
  });
});

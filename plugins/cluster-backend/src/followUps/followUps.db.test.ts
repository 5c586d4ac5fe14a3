import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { ask, order, startWorld } from '../__testUtils__/startWorld';

const templateRef = 'template:default/register-cluster';
const cluster = { templates: { onSuccess: { create: 'Register-Cluster' } } };

describe.each(databases.eachSupportedId())('follow-ups on %s', databaseId => {
  type World = Awaited<ReturnType<typeof startWorld>>;

  const whenNoted = (world: World, id: string, event: string) =>
    eventually(async () => {
      const request = await world.as('developer').getRequest(id);
      expect(request.timeline.at(-1)).toMatchObject({ event });
      return request;
    });
  const launches = (world: World) =>
    world.tasks.filter(task => task.templateRef === templateRef);

  it('launches the template once, for its operation, and not for what succeeded before it was named', async () => {
    const world = await startWorld(databaseId);
    await world.carryOut(order({ name: 'earlier' }));
    await eventually(async () => {
      const [{ last }] = await world
        .knex('audit_entries')
        .max({ last: 'sequence' });
      expect(
        await world.knex('log_cursors').where({ name: 'follow-up' }).first(),
      ).toMatchObject({ sequence: last });
    });
    await world.restart(cluster);

    await world.carryOut(ask('release', { name: 'earlier' }));
    const { id } = await world.carryOut(order());
    await whenNoted(world, id, 'follow-up.launched');

    expect(launches(world).map(({ values }) => values)).toEqual([
      {
        requestId: id,
        operation: 'create',
        provider: 'gardener',
        target: 'garden',
        name: 'shop',
        owner: 'group:default/team-a',
        environment: 'development',
      },
    ]);
  });

  it('says on the request why it could not be launched', async () => {
    const world = await startWorld(databaseId, { cluster });
    const launch = world.scaffolder.scaffold.getMockImplementation()!;
    world.scaffolder.scaffold.mockImplementation(async options => {
      if (options.templateRef === templateRef) throw new Error('404 Not Found');
      return launch(options);
    });

    const { id } = await world.carryOut(order());

    const { state, timeline } = await whenNoted(world, id, 'follow-up.failed');
    expect(state).toBe('succeeded');
    expect(timeline.at(-1)!.message).toBe(
      `Could not launch ${templateRef}: 404 Not Found`,
    );
  });
});

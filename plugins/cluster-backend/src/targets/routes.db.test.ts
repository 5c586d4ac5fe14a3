import { X509Certificate } from 'node:crypto';
import { databases } from '../__testUtils__/databases';
import { startWorld } from '../__testUtils__/startWorld';

describe.each(databases.eachSupportedId())('targets on %s', databaseId => {
  it('tells approvers, and nobody else, what is amiss and what to do', async () => {
    const world = await startWorld(databaseId);
    const check = () => world.as('platform-1').checkTarget('garden');
    const renew = expect.stringContaining('Download a new kubeconfig');

    expect(await check()).toMatchObject({
      reachable: true,
      description: expect.stringContaining('project ma-24'),
      missingRights: [],
      credentials: { state: 'valid' },
      advice: [],
    });
    await expect(
      world.as('developer').checkTarget('garden'),
    ).rejects.toMatchObject({ statusCode: 403 });

    world.replaceKubeconfig(world.garden.kubeconfig('viewer', 5));
    expect(await check()).toMatchObject({
      reachable: true,
      missingRights: expect.arrayContaining(['create shoots']),
      credentials: { state: 'expiring' },
      advice: [expect.stringContaining('the role admin'), renew],
    });

    world.replaceKubeconfig(world.garden.kubeconfig('expired'));
    expect(await check()).toMatchObject({
      reachable: false,
      error: expect.stringContaining('refused the credentials'),
      credentials: { state: 'expired' },
      advice: [expect.stringContaining('cluster.targets.garden'), renew],
    });

    world.replaceKubeconfig(world.garden.kubeconfig());
    await world.garden.stop();
    expect(await check()).toMatchObject({
      reachable: false,
      advice: [expect.stringContaining('Check that it is up')],
    });
  });

  it("gives each cluster's address with its CA, once it has both", async () => {
    const world = await startWorld(databaseId);
    const endpoints = () => world.as('developer').listEndpoints('garden');
    expect(await endpoints()).toEqual([]);
    await world.carryOut();

    const [shop, ...others] = await endpoints();

    expect(others).toEqual([]);
    expect(shop).toMatchObject({
      name: 'shop',
      apiServer: expect.stringMatching(/^https:\/\/api\.shop\./),
    });
    expect(() => new X509Certificate(shop.authority)).not.toThrow();
  });
});

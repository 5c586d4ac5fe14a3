import { mockCredentials } from '@backstage/backend-test-utils';
import { parse } from 'yaml';
import { databases } from '../__testUtils__/databases';
import { shop, startWorld } from '../__testUtils__/startWorld';

describe.each(databases.eachSupportedId())('a kubeconfig on %s', databaseId => {
  it('goes to owners alone, on the record, and is kept nowhere', async () => {
    const world = await startWorld(databaseId);
    await world.carryOut();
    for (const client of [
      world.as('other-developer'),
      world.as('platform-1'),
      world.replica.asPlugin('scaffolder'),
    ]) {
      await expect(
        client.getKubeconfig(shop, { role: 'viewer' }),
      ).rejects.toMatchObject({ statusCode: 403 });
    }
    await expect(
      world
        .as('developer')
        .getKubeconfig(shop, { role: 'admin', expirationSeconds: 1e6 }),
    ).rejects.toMatchObject({ statusCode: 400 });

    const delegated = await fetch(
      `${world.replica.url}/clusters/garden/shop/kubeconfig`,
      {
        method: 'POST',
        headers: {
          'content-type': 'application/json',
          authorization: `Bearer ${mockCredentials.user.token('user:default/developer', { actor: { subject: 'plugin:scaffolder' } })}`,
        },
        body: '{"role":"admin"}',
      },
    );
    expect(delegated.status).toBe(403);

    const response = await world.fetch(
      '/clusters/garden/shop/kubeconfig',
      '{"role":"admin"}',
    );
    const { kubeconfig, expiresAt } = await response.json();
    expect(response.headers.get('cache-control')).toBe('no-store');
    expect(
      (await world.auditEvents('user:default/developer')).at(-1),
    ).toMatchObject({
      event: 'cluster.accessed',
      cluster: 'garden/shop',
      owner: 'group:default/team-a',
      provider: 'gardener',
      environment: 'development',
      details: { role: 'admin', expiresAt },
    });
    expect(
      await world.auditEvents('user:default/other-developer'),
    ).toMatchObject([{ event: 'refusal' }]);
    expect(await world.auditEvents('plugin:scaffolder')).toMatchObject([
      { event: 'refusal' },
    ]);
    const [secret] = Object.values(parse(kubeconfig).users[0].user);
    expect(JSON.stringify(await world.knex('audit_entries'))).not.toContain(
      secret,
    );

    await world.restart({ targets: { garden: { readOnly: true } } });
    await expect(
      world.as('developer').getKubeconfig(shop, { role: 'viewer' }),
    ).rejects.toMatchObject({ statusCode: 403 });
  });
});

import { parse } from 'yaml';
import { issueKubeconfig } from '.';
import { startWithShoot } from '../__testUtils__/lifecycle';
import { generations } from '../__testUtils__/sandbox';

jest.setTimeout(30_000);

const user = 'user:default/developer';
const admin = { role: 'admin', expirationSeconds: 3600 } as const;
const viewer = { ...admin, role: 'viewer' } as const;

describe.each(generations)('a kubeconfig from Gardener %s', generation => {
  let web: Awaited<ReturnType<typeof startWithShoot>>;
  beforeEach(async () => {
    web = await startWithShoot({ generation });
  });
  afterEach(() => web.stop());

  it.each([admin, viewer])('points at the cluster, as $role', async request => {
    const access = await web.connection.kubeconfig(web.cluster, request, user);

    expect(parse(access.kubeconfig).clusters[0].cluster.server).toMatch(
      /^https:\/\/api\.web\./,
    );
  });

  it('ends when Gardener says, not when it was asked to', async () => {
    const { expiresAt } = await web.connection.kubeconfig(
      web.cluster,
      {
        ...admin,
        expirationSeconds: 48 * 3600,
      },
      user,
    );

    expect((Date.parse(expiresAt) - Date.now()) / 3_600_000).toBeCloseTo(24, 1);
  });

  it("goes no further than the target's own role", async () => {
    const connection = web.connect('viewer');

    await expect(
      connection.kubeconfig(web.cluster, admin, user),
    ).rejects.toThrow(/no admin kubeconfig/);
    await expect(
      connection.kubeconfig(web.cluster, viewer, user),
    ).resolves.toHaveProperty('kubeconfig');
  });

  it('is refused by a read-only target', async () => {
    await expect(
      web.connect('admin', true).kubeconfig(web.cluster, viewer, user),
    ).rejects.toThrow('This target is read-only.');
  });

  it('is withheld if a namesake appears during the call', async () => {
    const { client } = web.project;
    const post = client.post.bind(client);
    jest.spyOn(client, 'post').mockImplementation(async (...call) => {
      await web.remove();
      await web.create();
      return post(...call);
    });

    await expect(
      issueKubeconfig(web.project, web.cluster, admin),
    ).rejects.toThrow('The cluster web is gone, and another has its name.');
  });

  it('is refused for a cluster that is gone', async () => {
    await web.remove();

    await expect(
      web.connection.kubeconfig(web.cluster, admin, user),
    ).rejects.toThrow('The cluster web is gone.');
  });
});

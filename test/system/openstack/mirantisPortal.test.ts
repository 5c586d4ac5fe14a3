/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its test helpers. */
import type { NewRequest } from '@slipway/plugin-cluster-common';
import { startWorkloads } from '@slipway/sandbox';
import { readFileSync } from 'node:fs';
import {
  allowedServers,
  startWorld,
} from '../../../plugins/cluster-backend/src/providers/mirantis/__testUtils__/world';
import { Cleanups } from '../harness/Cleanups';
import { eventually } from '../harness/eventually';
import { startPortal } from '../harness/portal';
import { whenClosed } from '../harness/requests';

const ref = { target: 'mcp', name: 'sample' };
const cleanups = new Cleanups();

afterAll(() => cleanups.run());

it('takes a cluster from order through review to healthy, and leaves nothing behind', async () => {
  const workloads = cleanups.add(await startWorkloads());
  const world = cleanups.add(await startWorld(workloads));
  const { config, repository, pipeline, cloud } = world;
  const mcp = {
    ...config,
    provider: 'mirantis',
    git: { ...config.git, push: 'review' },
    allow: { servers: allowedServers },
  };
  const portal = cleanups.add(
    await startPortal({}, { cluster: { targets: { mcp } } }),
  );
  const developer = await portal.signIn('developer');
  const platform = await portal.signIn('platform-1');
  const before = [await cloud.snapshot(), world.init()];

  const whenItSays = (id: string, words: RegExp) =>
    eventually(async () =>
      expect((await developer.cluster.getRequest(id)).message).toMatch(words),
    );
  async function approveAndMerge(request: Omit<NewRequest, 'target' | 'name'>) {
    const { id, plan } = await developer.cluster.createRequest({
      ...ref,
      ...request,
    });
    await platform.cluster.approve(id, { digest: plan.digest });
    await whenItSays(id, /Review and merge/);
    repository.merge(repository.reviews()[0]);
    return id;
  }

  const creation = await approveAndMerge({
    operation: 'create',
    spec: world.spec,
  });
  await whenItSays(creation, /attach its kubeconfig/);
  await pipeline.run();
  await developer.cluster.attachKubeconfig(
    ref,
    readFileSync(pipeline.kubeconfigFileOf(ref.name), 'utf8'),
  );
  expect(await whenClosed(developer, creation)).toMatchObject({
    state: 'succeeded',
  });
  expect(await developer.cluster.getCluster(ref)).toMatchObject({
    drifted: false,
    status: { health: 'healthy', message: '5 of 5 nodes ready.' },
  });

  const deletion = await approveAndMerge({ operation: 'delete' });
  expect(await whenClosed(developer, deletion)).toMatchObject({
    state: 'succeeded',
  });
  expect([await cloud.snapshot(), world.init()]).toEqual(before);
  expect(portal.output()).not.toContain(config.clusterCredentials.password);
});

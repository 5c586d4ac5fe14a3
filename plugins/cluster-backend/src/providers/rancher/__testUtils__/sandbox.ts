import { startOpenStack, startRancher, startWorkloads } from '@slipway/sandbox';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** The cloud and the clusters are slow to start, so tests share them and each gets its own Rancher. */
export function useSandbox() {
  let cloud: Awaited<ReturnType<typeof startOpenStack>>;
  let workloads: Awaited<ReturnType<typeof startWorkloads>>;
  let folder: string;
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'rancher-'));
    cloud = await startOpenStack({ buildMs: 1, pageSize: 100 });
    workloads = await startWorkloads();
  });
  afterAll(async () => {
    await Promise.all([cloud.stop(), workloads.stop()]);
    rmSync(folder, { recursive: true });
  });

  return async function start({ existingCluster = false } = {}) {
    const { authUrl, users, project, ids, servers } = cloud;
    const { password } = users.clusters;
    const rancher = await startRancher({
      servers,
      workloads,
      password,
      existingCluster,
    });
    const kubeconfig = join(folder, 'kubeconfig');
    writeFileSync(kubeconfig, rancher.kubeconfig);
    const signIn = (user: typeof users.plain) => ({
      authUrl,
      projectId: project.id,
      username: user.username,
      password: user.password,
    });
    const made = async () =>
      (await servers.list()).filter(each => each.metadata['stand-in-cluster']);
    const image = 'ubuntu-22.04';
    return {
      cloud,
      rancher,
      made,
      config: {
        kubeconfig,
        versions: rancher.releases,
        securityGroups: ['default'],
        openstack: signIn(users.slipway),
        clusterCredentials: signIn(users.clusters),
      },
      // The first stays as it is in JSON, YAML and cloud.conf.
      secrets: ['stand#in', users.slipway.password, btoa(password)],
      spec: {
        machines: {
          subnet: ids.subnet,
          floatingNetwork: ids.externalNetwork,
          pools: [
            {
              name: 'control',
              count: 1,
              roles: ['etcd', 'controlplane'],
              flavor: '3',
              image,
            },
            {
              name: 'work',
              count: 1,
              roles: ['worker'],
              flavor: 'm1.large',
              image,
              zone: 'nova',
              diskGiB: 30,
            },
          ],
        },
      },
      async stop() {
        cloud.setFaults({});
        await rancher.stop();
        await Promise.all((await made()).map(({ id }) => servers.remove(id)));
      },
    };
  };
}

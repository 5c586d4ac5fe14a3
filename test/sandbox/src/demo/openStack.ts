import { mapValues } from 'lodash';
import { stringify } from 'yaml';
import { runMirantis } from '../mirantis/runMirantis';
import { startOpenStack } from '../openstack/startOpenStack';
import type { OpenStack } from '../openstack/types';
import { startRancher } from '../rancher/startRancher';
import { startRke } from '../rke/startRke';
import { startWorkloads } from '../workload/startWorkloads';
import type { Demo } from './Demo';
import { openStackFaults, rkeFaults, serverFaults, switchOf } from './faults';

/** One entry for each user. */
function cloudsYaml({ authUrl, project, region, users }: OpenStack): string {
  const clouds = mapValues(users, ({ username, password }) => ({
    auth: {
      auth_url: authUrl,
      username,
      password,
      user_domain_id: 'default',
      project_id: project.id,
    },
    region_name: region,
  }));
  return `# For stand-ins for OpenStack. Its servers do not exist.\n${stringify({ clouds })}`;
}

/** Runs one cloud, and everything that builds clusters on it. */
export async function runOpenStack(demo: Demo): Promise<void> {
  const [cloud, workloads] = await Promise.all([
    startOpenStack({
      dataDir: demo.pathOf('sandbox-openstack'),
      buildMs: demo.operationMs / 5,
      pageSize: 20,
    }),
    startWorkloads({ dataDir: demo.pathOf('sandbox-workloads') }),
  ]);
  await demo.write('sandbox-clouds.yaml', cloudsYaml(cloud));
  demo.switches['sandbox-openstack'] = switchOf(cloud, openStackFaults);
  const { servers } = cloud;

  const rke = await startRke({
    servers,
    workloads,
    folder: demo.pathOf('sandbox-rke'),
    lineMs: demo.operationMs / 30,
  });
  demo.switches['sandbox-rke'] = switchOf(rke, rkeFaults);

  const rancher = await startRancher({
    servers,
    workloads,
    password: cloud.users.clusters.password,
    operationMs: demo.operationMs,
    dataDir: demo.pathOf('sandbox-rancher'),
    existingCluster: true,
  });
  await demo.write('sandbox-rancher.kubeconfig', rancher.kubeconfig);
  demo.switches['sandbox-rancher'] = switchOf(rancher, serverFaults);

  await runMirantis(demo, { servers, workloads });
}

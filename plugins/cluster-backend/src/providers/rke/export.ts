import type { JsonObject } from '@backstage/types';
import type { ClusterExport, Plan } from '@slipway/plugin-cluster-common';
import { omit } from 'lodash';
import { nestForRancher } from '../shared/openstack/cloudProvider';
import { writeYaml } from '../shared/yaml';
import { clusterFileOf, type ClusterFileInput, fileNames } from './clusterFile';

type File = Plan['files'][number];

interface Cluster {
  name: string;
  spec: JsonObject;
}

function specFile({ name, spec }: Cluster): File {
  const header =
    '# A cluster.yml with machines in place of nodes, and without credentials.\n';
  return {
    path: 'cluster-spec.yml',
    content: header + writeYaml({ cluster_name: name, ...spec }),
  };
}

/** The spec, and the file that RKE gets as people may see it. */
export function planFiles(input: Omit<ClusterFileInput, 'signIn'>): File[] {
  const header =
    "# The cloud's credentials and the SSH key are left out. An empty address is filled in when RKE runs.\n";
  const content =
    header + writeYaml(omit(clusterFileOf(input), 'ssh_key_path'));
  return [specFile(input), { path: fileNames.config, content }];
}

export function writeCluster(cluster: Cluster): ClusterExport {
  const { machines, ...settings } = cluster.spec;
  const nested = writeYaml({
    ...nestForRancher({ cluster_name: cluster.name, ...settings }),
    machines,
  });
  return {
    formats: [
      { id: 'rke', title: 'RKE', files: [specFile(cluster)] },
      {
        id: 'rancher',
        title: "Rancher's cluster file",
        files: [{ path: 'rancher-cluster.yml', content: nested }],
      },
    ],
  };
}

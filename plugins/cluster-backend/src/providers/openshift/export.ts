import type { JsonObject } from '@backstage/types';
import type { ClusterExport, Plan } from '@slipway/plugin-cluster-common';
import { get, isString } from 'lodash';
import { writeYaml } from '../shared/yaml';
import { annotations } from './read/annotations';
import { hasPlaceholder, isObject } from './rules/values';

interface Cluster {
  name: string;
  spec: JsonObject;
}

const header = `# Add a pullSecret before you give this to openshift-install. If you make
# the machines yourself, as Slipway does, also set the workers' replicas to 0.
`;

function annotationsOf({ release, sourceRanges }: JsonObject): JsonObject {
  const ranges = Object.entries(annotations.sourceRanges).flatMap(
    ([door, key]) => {
      const list: unknown = get(sourceRanges, door);
      return Array.isArray(list)
        ? [[key, list.filter(isString).join(', ')]]
        : [];
    },
  );
  return { [annotations.release]: release, ...Object.fromEntries(ranges) };
}

/** The whole spec as a file that the installer takes. */
export function installConfigFile({
  name,
  spec,
}: Cluster): Plan['files'][number] {
  const { apiVersion, ...config } = isObject(spec.installConfig)
    ? spec.installConfig
    : ({} as JsonObject);
  const metadata = { name, annotations: annotationsOf(spec) };
  return {
    path: 'install-config.yaml',
    content:
      header +
      writeYaml(
        { apiVersion, metadata, ...config },
        { needsTag: hasPlaceholder },
      ),
  };
}

export function writeCluster(cluster: Cluster): ClusterExport {
  const files = [installConfigFile(cluster)];
  return {
    formats: [{ id: 'install-config', title: 'openshift-install', files }],
  };
}

import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { importCloudOptions } from '../../shared/openstack/cloudProvider';
import { child, type SourceNode, textOf } from '../../shared/sourceTree';
import { readYamlDocuments } from '../../shared/yaml';

/** YAML in a block of text, which starts on the line after its key. */
function documentsIn(node: SourceNode | undefined): Promise<SourceNode[]> {
  return readYamlDocuments(
    textOf(node) ?? '',
    line => line + (node?.line ?? 0),
  );
}

/** The options in the values of the cloud controller's chart, less the credentials. */
export async function readControllerOptions(
  cluster: SourceNode,
): Promise<{ groups?: JsonObject; findings: Finding[] }> {
  const manifests = await documentsIn(
    child(cluster, 'spec', 'rkeConfig', 'additionalManifest'),
  );
  const chart = manifests.find(each =>
    textOf(child(each, 'spec', 'chart'))?.endsWith(
      'openstack-cloud-controller-manager',
    ),
  );
  const [values] = await documentsIn(child(chart, 'spec', 'valuesContent'));
  const options = child(values, 'cloudConfig');
  return options
    ? importCloudOptions(options, {
        path: ['cloudProvider'],
        kind: 'external',
        dialect: 'spec',
      })
    : { findings: [] };
}

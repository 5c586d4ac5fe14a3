import type { JsonObject } from '@backstage/types';
import type { ClusterExport, Plan } from '@slipway/plugin-cluster-common';
import {
  certnameOf,
  puppetSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { asLiteral, writeHiera } from './data/hieraText';
import { keys } from './data/keys';
import { nameKey } from './read/hosts';

/** The path stands in the file too, so that the files can be imported as one text. */
function fileOf(path: string, data: JsonObject): Plan['files'][number] {
  return { path, content: `# ${path}\n---\n${writeHiera(asLiteral(data))}` };
}

/** The spec alone: an adopted cluster's etcd members and certificates are not the ones that Slipway would work out. */
export function exportOf(cluster: {
  name: string;
  spec: JsonObject;
}): ClusterExport {
  const { hosts, hiera, manifests } = puppetSpecSchema.parse(cluster.spec);
  const shared = fileOf(`data/clusters/${cluster.name}.yaml`, {
    ...hiera,
    ...(manifests && { [keys.manifests]: manifests }),
  });
  const own = hosts.map(host =>
    fileOf(`data/nodes/${certnameOf(host)}.yaml`, {
      ...(host.certname && { [nameKey]: host.name }),
      [keys.role]: host.role,
      ...host.hiera,
    }),
  );
  return {
    formats: [
      {
        id: 'hiera',
        title: "Hiera data, without secrets and etcd's members",
        files: [shared, ...own],
      },
    ],
  };
}

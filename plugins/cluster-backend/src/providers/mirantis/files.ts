import type { JsonObject } from '@backstage/types';
import type { ClusterExport, Plan } from '@slipway/plugin-cluster-common';
import { mirantisSpecSchema } from '@slipway/plugin-cluster-common/internal';
import { mapValues } from 'lodash';
import { ClassFile } from './model/ClassFile';
import { setParams } from './model/edit';
import { initPathOf, keys } from './model/keys';
import { escapeReferences, type Values } from './model/values';

/** The keys alone. The rest of the real file holds the cluster's other secrets. */
export function excerptOf(name: string, values: Values): Plan['files'][number] {
  const path = initPathOf(name);
  const heading = `# Part of ${path}\n`;
  return { path, content: setParams(new ClassFile(path, heading), values) };
}

export function exportOf(cluster: {
  name: string;
  spec: JsonObject;
}): ClusterExport {
  const { _param } = mirantisSpecSchema.parse(cluster.spec);
  const file = excerptOf(cluster.name, {
    [keys.enabled]: true,
    [keys.type]: 'openstack',
    ...mapValues(_param, (id = '') => escapeReferences(id)),
  });
  return {
    formats: [
      {
        id: 'reclass',
        title: 'Reclass parameters, without credentials',
        files: [file],
      },
    ],
  };
}

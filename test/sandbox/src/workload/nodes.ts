import { get } from 'lodash';
import { metadataShape } from '../kubernetes/decode';
import { invalid } from '../kubernetes/errors';
import { notAllowed } from '../kubernetes/fieldErrors';
import type { ApiObject, Resource } from '../kubernetes/objects';

function providerIdOf(node?: ApiObject): unknown {
  return get(node, 'spec.providerID');
}

export const nodes: Resource = {
  group: '',
  version: 'v1',
  kind: 'Node',
  plural: 'nodes',
  namespaced: false,
  strategy: {
    shape: {
      apiVersion: 'string',
      kind: 'string',
      metadata: metadataShape,
      spec: { providerID: 'string', unschedulable: 'bool', taints: ['any'] },
      status: 'any',
    },
    admit(node, old): void {
      if (providerIdOf(old) && providerIdOf(old) !== providerIdOf(node))
        throw invalid(nodes, node.metadata.name, [
          notAllowed(
            'spec.providerID',
            'node updates may not change providerID except from "" to valid',
          ),
        ]);
    },
    admitDelete: () => undefined,
    warnings: () => [],
  },
};

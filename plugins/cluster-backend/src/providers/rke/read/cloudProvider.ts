import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { CloudProviderKind } from '@slipway/plugin-cluster-common/internal';
import { info, warning } from '../../shared/findings';
import {
  afterEcho,
  importCloudOptions,
  readCloudConf,
} from '../../shared/openstack/cloudProvider';
import { toPlainText } from '../../shared/plainText';
import {
  errorAt,
  textOf,
  type SourceMap,
  type SourceNode,
} from '../../shared/sourceTree';
import { listOf } from '../../shared/suggest';
import { fieldsOf, filledText, take } from './keys';

export const optionsPath = ['cloud_provider', 'openstackCloudProvider'];

const groupKeys = [
  'global',
  'load_balancer',
  'block_storage',
  'route',
  'metadata',
];

/** Takes `cloud_provider` out of the file's fields, or its parts if they were pasted without it. */
export function takeProviderBlock(
  fields: SourceMap['entries'],
): SourceMap['entries'] {
  const block = fieldsOf(take(fields, 'cloud_provider'), 'cloud_provider');
  const lift = (
    from: SourceMap['entries'],
    keys: string[],
  ): [string, SourceNode][] =>
    keys.flatMap(key => {
      const node = take(from, key);
      return node ? [[key, node]] : [];
    });
  const add = (key: string, node: SourceNode): void => {
    if (block.has(key)) {
      throw errorAt(
        node.line,
        "This is outside the cloud provider's other options. Check its indentation.",
      );
    }
    block.set(key, node);
  };

  if (fields.has('openstack_cloud_provider')) {
    const parts = lift(fields, ['name', 'openstack_cloud_provider']);
    parts.forEach(([key, node]) => add(key, node));
  }
  const groups = [...lift(block, groupKeys), ...lift(fields, groupKeys)];
  if (groups.length > 0) {
    const { line } = groups[0][1];
    add('openstack_cloud_provider', {
      kind: 'map',
      line,
      entries: new Map(groups),
    });
  }
  return block;
}

export function readCloudProvider(
  fields: SourceMap['entries'],
  findings: Finding[],
  { kind, isExport }: { kind?: CloudProviderKind; isExport: boolean },
): { block?: JsonObject; groups: JsonObject } {
  const nameNode = take(fields, 'name');
  const name = filledText(nameNode)?.toLowerCase();
  if (nameNode && name !== 'openstack' && name !== 'external') {
    throw errorAt(
      nameNode.line,
      `This cluster uses the cloud provider "${name?.slice(0, 40)}". Slipway builds RKE clusters on OpenStack, whose name is openstack.`,
    );
  }
  const options = take(fields, 'openstack_cloud_provider');
  const custom = take(fields, 'custom_cloud_provider');
  const context = { path: optionsPath, kind };
  // As in RKE, the text wins over the block.
  const { groups, findings: found } = custom
    ? readCloudConf(toPlainText(afterEcho(textOf(custom) ?? '')), {
        ...context,
        firstLine: custom.line + 1,
      })
    : importCloudOptions(options, {
        ...context,
        dialect: isExport ? 'spec' : 'rke',
      });
  findings.push(...found);

  const unread = [...fields.keys()];
  if (custom && options) unread.push('openstackCloudProvider');
  if (unread.length > 0) {
    const message = `Left out ${listOf(unread)}. The options are read from ${custom ? 'customCloudProvider' : 'openstackCloudProvider'}.`;
    findings.push(warning('settings-left-out', 'cloud_provider', message));
  }
  if (!options && !custom && !isExport) {
    const message =
      'The file has no options for OpenStack. Slipway sets up that cloud provider with its defaults.';
    findings.push(info('cloud-provider-added', 'cloud_provider', message));
  }
  const block = {
    ...(isExport ? name && { name } : { name: 'openstack' }),
    ...((options || custom) && { openstackCloudProvider: groups }),
  };
  return { block: Object.keys(block).length > 0 ? block : undefined, groups };
}

import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { cloudProviderKindOf } from '@slipway/plugin-cluster-common/internal';
import type { ReadResult } from '../../provider';
import { info } from '../../shared/findings';
import {
  textOf,
  toJson,
  type SourceMap,
  type SourceNode,
} from '../../shared/sourceTree';
import { listOf } from '../../shared/suggest';
import { readCloudProvider, takeProviderBlock } from './cloudProvider';
import { fieldsOf, filledText, take } from './keys';
import { readNodes, withSubnet } from './nodes';
import { Removals } from './Removals';
import { readSettings } from './settings';

/** One `cluster.yml`, in either form, as a name and a spec. */
export function readCluster(
  document: SourceMap,
  findings: Finding[],
): ReadResult['items'][number] {
  const outer = fieldsOf(withoutSchemaNames(document), 'The file');
  const nested = take(outer, 'rancher_kubernetes_engine_config');
  const fields = nested
    ? fieldsOf(nested, 'rancher_kubernetes_engine_config')
    : outer;
  const ownName = take(fields, 'cluster_name');
  const name = filledText((nested && take(outer, 'name')) ?? ownName) ?? '';
  const exported = take(fields, 'machines') ?? take(outer, 'machines');
  const isExport = exported !== undefined;
  if (nested && outer.size > 0) {
    const message = `Left out what is outside rancher_kubernetes_engine_config, which RKE does not read: ${listOf([...outer.keys()])}.`;
    findings.push(info('settings-left-out', '', message));
  }

  const version = filledText(fields.get('kubernetes_version'));
  const provider = readCloudProvider(takeProviderBlock(fields), findings, {
    kind: version ? cloudProviderKindOf(version) : undefined,
    isExport,
  });

  const removals = new Removals();
  const nodes = take(fields, 'nodes');
  const machines = exported
    ? toJson(exported)
    : withSubnet(
        readNodes(nodes, findings, removals),
        provider.groups,
        findings,
      );
  if (exported && nodes) {
    const message = 'Left out nodes, which follow from machines.';
    findings.push(info('settings-left-out', 'machines', message));
  }

  const spec: JsonObject = {
    ...readSettings(fields, removals, {
      isExport,
      isFromApi: ['rancherKubernetesEngineConfig', 'kubernetesVersion'].some(
        key => document.entries.has(key),
      ),
    }),
    ...(provider.block && { cloud_provider: provider.block }),
    ...(machines && { machines }),
  };
  findings.push(...removals.findings());
  return { name, spec };
}

/** Rancher's API names the schema of every object. */
function withoutSchemaNames(node: SourceNode): SourceNode {
  if (node.kind === 'scalar') return node;
  if (node.kind === 'list') {
    return { ...node, items: node.items.map(withoutSchemaNames) };
  }
  const entries = [...node.entries]
    .filter(
      ([key, value]) =>
        key !== 'type' || !textOf(value)?.startsWith('/v3/schemas/'),
    )
    .map(([key, value]) => [key, withoutSchemaNames(value)] as const);
  return { ...node, entries: new Map(entries) };
}

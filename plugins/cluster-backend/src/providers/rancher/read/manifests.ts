import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { compact, difference, get, isEmpty, omit, pickBy, uniq } from 'lodash';
import type { ReadResult } from '../../provider';
import { error, info, warning } from '../../shared/findings';
import {
  child,
  errorAt,
  type SourceNode,
  textOf,
  toJson,
} from '../../shared/sourceTree';
import { listOf } from '../../shared/suggest';
import {
  type Cluster,
  clusterType,
  configType,
  isOnOpenStack,
  readCluster,
  readMachineConfig,
} from '../objects';
import { isMap, settingsOf } from '../settings';
import { noteOn, poolsOf } from '../spec';
import { readControllerOptions } from './controller';

type Configs = Map<string, JsonObject>;

const poolFields = [
  'name',
  'quantity',
  'controlPlaneRole',
  'etcdRole',
  'workerRole',
  'machineConfigRef',
  'drainBeforeDelete',
];
const upgradeFields = [
  'controlPlaneConcurrency',
  'controlPlaneDrainOptions',
  'workerConcurrency',
  'workerDrainOptions',
];
const configFields = [
  'apiVersion',
  'kind',
  'metadata',
  ...Object.keys(readMachineConfig()),
];

export async function readManifests(
  documents: SourceNode[],
): Promise<ReadResult> {
  const nodes = documents.flatMap(document => {
    const items = child(document, 'items');
    return items?.kind === 'list' ? items.items : [document];
  });
  const ofType = (type: typeof clusterType): SourceNode[] =>
    nodes.filter(node =>
      Object.entries(type).every(
        ([key, value]) => textOf(child(node, key)) === value,
      ),
    );
  const [clusters, configNodes] = [clusterType, configType].map(ofType);
  const configs: Configs = new Map(
    configNodes.map(node => [nameOf(node), configOf(node)]),
  );
  const others = difference(nodes, clusters, configNodes).map(
    node => `${textOf(child(node, 'kind')) ?? 'no kind'} (line ${node.line})`,
  );
  const findings = compact([
    clusters.length === 0 &&
      error(
        'not-a-cluster',
        '',
        `There is no Cluster of ${clusterType.apiVersion} here. Import it together with its OpenstackConfigs.`,
      ),
    others.length > 0 &&
      warning(
        'document-skipped',
        '',
        `Left out what is not Rancher's Cluster or OpenstackConfig, spelled just so: ${listOf(others)}.`,
      ),
  ]);

  const items: ReadResult['items'] = [];
  for (const node of clusters) {
    const cluster = readCluster(objectOf(node));
    const name = nameOf(node);
    checkPools(node);
    if (isOnOpenStack(cluster)) {
      items.push({
        name,
        spec: await readSpec(node, cluster, configs, findings),
      });
    } else {
      findings.push(
        error(
          'not-on-openstack',
          '',
          `Line ${node.line}: The cluster ${name} does not take its machines from OpenstackConfigs.`,
        ),
      );
    }
  }
  return { items, findings };
}

function nameOf(node: SourceNode): string {
  return textOf(child(node, 'metadata', 'name')) ?? '';
}

function objectOf(node: SourceNode): JsonObject {
  const value = toJson(node);
  return isMap(value) ? value : {};
}

/** The driver's fields are text, so a flavor's id of `007` stays that. */
function configOf(node: SourceNode): JsonObject {
  return Object.fromEntries(
    Object.entries(objectOf(node)).map(([key, value]) => [
      key,
      typeof value === 'number' ? textOf(child(node, key)) : value,
    ]),
  );
}

/** A live Cluster has passed Rancher's schema, and a file has not. */
function checkPools(cluster: SourceNode): void {
  const pools = child(cluster, 'spec', 'rkeConfig', 'machinePools');
  const types = {
    name: 'string',
    quantity: 'number',
    controlPlaneRole: 'boolean',
    etcdRole: 'boolean',
    workerRole: 'boolean',
  };
  for (const pool of pools?.kind === 'list' ? pools.items : []) {
    for (const [key, type] of Object.entries(types)) {
      const node = child(pool, key);
      const value = node ? toJson(node) : null;
      if (node && value !== null && typeof value !== type) {
        throw errorAt(
          node.line,
          `A pool's ${key} must be a ${type}. Check its quotes.`,
        );
      }
    }
  }
}

async function readSpec(
  node: SourceNode,
  cluster: Cluster,
  configs: Configs,
  findings: Finding[],
): Promise<JsonObject> {
  const note = noteOn(cluster);
  const { settings, withheld } = settingsOf(cluster.spec);
  const controller = note ? undefined : await readControllerOptions(node);
  const cloudProvider = note?.cloudProvider ?? controller?.groups;
  const idOf = (key: string): JsonValue | undefined =>
    get(cloudProvider, ['load_balancer', key]);
  const subnet = note?.subnet ?? idOf('subnet-id');
  const pools = poolsOf(cluster, configs);
  const used = compact(
    cluster.pools.map(pool => configs.get(pool.machineConfigRef.name)),
  );
  const hasFloatingIps = used.some(config => config.floatingipPool);
  const floatingNetwork = note
    ? note.floatingNetwork
    : hasFloatingIps && idOf('floating-network-id');

  const misplaced = upgradeFields.filter(
    key => get(cluster.spec, ['rkeConfig', key]) !== undefined,
  );
  const entries = [get(cluster.spec, 'rkeConfig.machinePools')]
    .flat()
    .filter(isMap);
  const leftOut = (
    what: string,
    objects: JsonObject[],
    kept: string[],
  ): Finding | undefined => {
    const keys = uniq(
      objects.flatMap(object => Object.keys(pickBy(omit(object, kept)))),
    );
    return keys.length > 0
      ? warning(
          'settings-left-out',
          'machines.pools',
          `Left out ${what}: ${keys.join(', ')}.`,
        )
      : undefined;
  };
  findings.push(
    ...compact([
      ...(controller?.findings ?? []),
      ...withheld.flatMap(({ path, reason }) => [
        reason === 'credential' &&
          warning(
            'credentials-removed',
            path,
            'Left this out, since it can hold credentials. Slipway sets up the cloud controller itself; set anything else in Rancher.',
          ),
        reason === 'operation' &&
          warning(
            'operation-removed',
            path,
            'Left this out, since it starts a one-off operation, or ties the cluster to other infrastructure.',
          ),
      ]),
      misplaced.length > 0 &&
        warning(
          'field-misplaced',
          'spec.rkeConfig',
          `Left out ${listOf(misplaced)}. Rancher reads them only inside upgradeStrategy: indent them.`,
        ),
      subnet &&
        used.some(({ netId }) => netId === subnet) &&
        warning(
          'subnet-as-network',
          'machines.subnet',
          `The netId ${subnet} is also the load balancers' subnet-id, and one id cannot be both. It is taken as the subnet.`,
        ),
      !subnet &&
        info(
          'subnet-missing',
          'machines.subnet',
          'An OpenstackConfig names a network, not a subnet. Choose the subnet.',
        ),
      hasFloatingIps &&
        !floatingNetwork &&
        info(
          'floating-network-missing',
          'machines.floatingNetwork',
          'The servers have floating IPs. Choose their network.',
        ),
      ...cluster.pools.map(({ name, machineConfigRef }, index) => {
        const path = `machines.pools[${index}]`;
        if (!configs.has(machineConfigRef.name)) {
          return warning(
            'machine-config-missing',
            path,
            `The file lacks the OpenstackConfig ${machineConfigRef.name}. Choose a flavor and an image for the pool ${name}.`,
          );
        }
        const lacking = (['flavor', 'image'] as const).filter(
          key => !pools[index][key],
        );
        return (
          lacking.length > 0 &&
          warning(
            'machine-config-incomplete',
            path,
            `The pool ${name} names no ${lacking.join(' and no ')}.`,
          )
        );
      }),
      leftOut('what Slipway does not set on a pool', entries, poolFields),
      !note &&
        leftOut(
          "the machine configs' credentials and other fields, which come from the target",
          used,
          configFields,
        ),
    ]),
  );
  return {
    spec: settingsOf(
      omit(
        settings,
        misplaced.map(key => `rkeConfig.${key}`),
      ),
    ).settings,
    machines: {
      ...pickBy({ subnet, floatingNetwork }),
      pools: pools.map(pool => pickBy(pool, value => value !== '')),
    },
    ...(!isEmpty(cloudProvider) && { cloudProvider }),
  };
}

import type {
  Change,
  Fact,
  Finding,
  Plan,
} from '@slipway/plugin-cluster-common';
import type { MirantisSpec } from '@slipway/plugin-cluster-common/internal';
import { get, omitBy } from 'lodash';
import { error } from '../../shared/findings';
import {
  type MachinesPlan,
  planMachines,
} from '../../shared/openstack/machines';
import {
  checkNetwork,
  type NetworkIds,
} from '../../shared/openstack/machines/plan/network';
import { readTopology } from '../../shared/openstack/machines/topology';
import { excerptOf } from '../files';
import { layoutOf } from '../layout';
import { initPathOf, keys, pathOf, specKeys } from '../model/keys';
import type { Settings } from '../settings';
import type { Site } from '../Site';

/** Gives each of the two ids that is left open the value of the machines. */
export function pinParams({
  _param,
  machines,
}: MirantisSpec): MirantisSpec['_param'] {
  const floating = _param[keys.floatingNetwork] || machines.floatingNetwork;
  return {
    [keys.subnet]: _param[keys.subnet] || machines.subnet,
    ...(floating && { [keys.floatingNetwork]: floating }),
  };
}

function networkIdsOf({ _param }: MirantisSpec): NetworkIds {
  const [subnet, floatingNetwork] = specKeys.map(key => {
    const id = _param[key];
    return id ? { path: pathOf(key), id } : undefined;
  });
  return { subnet, floatingNetwork };
}

function checkFloatingGiven({ _param }: MirantisSpec): Finding[] {
  const message =
    "Name the external network of the load balancers. Without one, MCP deploys the placeholder that is the key's default.";
  return _param[keys.floatingNetwork]
    ? []
    : [
        error(
          'floating-network-missing',
          pathOf(keys.floatingNetwork),
          message,
        ),
      ];
}

/** For a change. The machines cannot change, so a fault of theirs is no reason to keep a wrong id. */
export async function checkIds(
  { cloud }: Site,
  spec: MirantisSpec,
  before: MirantisSpec,
): Promise<Finding[]> {
  const [project, topology] = await Promise.all([
    cloud.project(),
    readTopology(cloud),
  ]);
  // A reference to a class outside the folder cannot be checked, and is left as it is.
  const _param = omitBy(
    spec._param,
    (id, key) => id === get(before._param, key) && Boolean(id?.includes('${')),
  );
  return [
    ...checkNetwork(
      topology,
      project.id,
      {},
      networkIdsOf({ ...spec, _param }),
    ),
    ...checkFloatingGiven(spec),
  ];
}

/** Checks the machines, and the two ids, against the cloud. */
export async function planCloud(
  { cloud, records, config }: Site,
  name: string,
  spec: MirantisSpec,
): Promise<MachinesPlan> {
  const planned = await planMachines(cloud, {
    ...layoutOf(name, spec),
    records,
    keyName: config.keyPair,
    options: networkIdsOf(spec),
  });
  return {
    ...planned,
    findings: [...planned.findings, ...checkFloatingGiven(spec)],
  };
}

export function nodesOf({ names }: MirantisSpec): string[] {
  return names ? [...names.control, ...names.compute] : [];
}

/** The runbook's caution, for turning the provider on where Kubernetes runs. */
export function renamingOf(spec: MirantisSpec): Change {
  const stale = nodesOf(spec).map(node => node.split('.')[0]);
  return {
    path: 'deployed',
    description: `This cluster runs already, and Mirantis advises the cloud provider for new clusters only. With the next deployment every node joins again under its instance's full name, so pods that are tied to a node's name lose their place. The old Node objects stay behind, and somebody has to delete them${stale.length > 0 ? `: ${stale.join(', ')}` : ''}.`,
    disruption: 'destructive',
  };
}

export function modelFacts({ git, config }: Site, name: string): Fact[] {
  const pushes = {
    direct: 'Straight to the branch',
    review: 'To a review branch, which somebody has to merge',
    gerrit: 'To Gerrit, where somebody has to submit it',
  };
  return [
    { label: 'Model', value: `${initPathOf(name)} on ${git.description}` },
    { label: 'Push', value: pushes[config.git.push] },
    {
      label: 'Password in the model',
      value: config.gpgPublicKeyFile ? 'GPG-encrypted' : 'Clear text',
    },
  ];
}

export function plannedFiles(
  name: string,
  settings: Settings,
  { _param }: MirantisSpec,
): Plan['files'] {
  // A value that the formula cannot carry may not fit into YAML either.
  const isWritable =
    settings.findings.every(({ severity }) => severity !== 'error') &&
    Object.values(_param).every(id => /^[\w-]*$/.test(id));
  return isWritable
    ? [excerptOf(name, settings.valuesFor(_param, '(not shown)'))]
    : [];
}

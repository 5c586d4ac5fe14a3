import type {
  Fact,
  Finding,
  MirantisSpec,
  Plan,
} from '@slipway/plugin-cluster-common';
import { error } from '../../shared/findings';
import {
  type MachinesPlan,
  planMachines,
} from '../../shared/openstack/machines';
import { excerptOf } from '../files';
import { layoutOf } from '../layout';
import { initPathOf, keys, specKeys } from '../model/keys';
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

/** Checks the machines, and the two ids, against the cloud. */
export async function planCloud(
  { cloud, records, config }: Site,
  name: string,
  spec: MirantisSpec,
): Promise<MachinesPlan> {
  const [subnet, floatingNetwork] = specKeys.map(key => {
    const id = spec._param[key];
    return id ? { path: `_param.${key}`, id } : undefined;
  });
  const planned = await planMachines(cloud, {
    ...layoutOf(name, spec),
    records,
    keyName: config.keyPair,
    options: { subnet, floatingNetwork },
  });
  const lacking: Finding[] = floatingNetwork
    ? []
    : [
        error(
          'floating-network-missing',
          `_param.${keys.floatingNetwork}`,
          "Name the external network of the load balancers. Without one, MCP deploys the placeholder that is the key's default.",
        ),
      ];
  return { ...planned, findings: [...planned.findings, ...lacking] };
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

import type { JsonObject } from '@backstage/types';
import type { Fact, Finding } from '@slipway/plugin-cluster-common';
import {
  machinesSchema,
  type RancherSpec,
  rancherSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { compact, get, isEmpty, sortBy, uniq } from 'lodash';
import { isRefusal } from '../../../connectors/kubernetes';
import { error, findingsFromZod, warning } from '../../shared/findings';
import {
  checkCloudOptions,
  checkSignIn,
  cloudIdsOf,
  pinCloudOptions,
} from '../../shared/openstack/cloudProvider';
import {
  planMachines,
  type MachinesPlan,
} from '../../shared/openstack/machines';
import { suggest } from '../../shared/suggest';
import { settingsOf } from '../settings';
import type { Site } from '../Site';
import { cniOf, versionOf } from '../spec';
import { checkPools, checkWithheld } from './rules';

const optionsPath = ['cloudProvider'];

/** A requested spec in the form in which it will be read back. Nothing, if it is malformed. */
export function readSpec(input: JsonObject): {
  spec?: RancherSpec;
  findings: Finding[];
} {
  const { data, error: failure } = rancherSpecSchema.safeParse(input);
  if (!data) return { findings: findingsFromZod(failure) };

  const { settings, withheld } = settingsOf(data.spec);
  const { servers, pools = [], floatingNetwork, subnet } = data.machines;
  const machines = machinesSchema.parse({
    subnet,
    ...(floatingNetwork && { floatingNetwork }),
    ...(!isEmpty(servers) && { servers }),
    pools: pools.map(({ zone, roles, ...pool }) => ({
      ...pool,
      roles: sortBy(uniq(roles)),
      ...(zone && { zone }),
    })),
  });
  return {
    spec: { ...data, spec: settings, machines },
    findings: checkWithheld(withheld),
  };
}

/** Checks the machines and the cloud provider's options against the cloud, and pins both. */
export async function reviewCloud(
  site: Site,
  name: string,
  spec: RancherSpec,
  previous?: RancherSpec,
): Promise<
  Pick<MachinesPlan, 'findings' | 'facts' | 'size'> & { spec: RancherSpec }
> {
  const { options, findings } = checkCloudOptions(spec.cloudProvider, {
    kind: 'external',
    path: optionsPath,
  });
  const plan = await planMachines(site.cloud, {
    cluster: name,
    machines: spec.machines,
    previous: previous?.machines,
    records: site.target.records,
    maker: 'platform',
    options: cloudIdsOf(options, optionsPath),
  });
  const machines = plan.machines ?? spec.machines;
  // An adopted cluster keeps the cloud provider that it came with.
  const hasController = !previous || previous.cloudProvider !== undefined;
  return {
    spec: {
      spec: spec.spec,
      machines,
      ...(hasController && {
        cloudProvider: pinCloudOptions(options, machines),
      }),
    },
    findings: [
      ...checkPools(name, machines),
      ...plan.findings,
      ...findings,
      ...(hasController
        ? checkSignIn({ signIn: site.signIn(), options }, 'external')
        : []),
    ],
    facts: plan.facts,
    size: plan.size,
  };
}

export function clusterFacts(site: Site, spec: RancherSpec): Fact[] {
  return [
    { label: 'Rancher namespace', value: site.config.namespace },
    { label: 'Kubernetes version', value: versionOf(spec) },
    { label: 'Network plugin', value: cniOf(spec) },
  ].filter(({ value }) => value);
}

/** What the platform team has to have prepared. */
export async function checkSite({
  client,
  cloud,
  config,
  resources,
}: Site): Promise<Finding[]> {
  const [driver, groups] = await Promise.all([
    client.get(resources.NodeDriver, 'openstack'),
    cloud.neutron.securityGroups(),
  ]);
  const names = groups.map(({ name }) => name);
  return compact([
    get(driver, 'spec.active') !== true &&
      error(
        'node-driver-inactive',
        '',
        "Rancher's OpenStack node driver is not active. The platform team turns it on under Cluster Management, Drivers, Node Drivers.",
      ),
    ...config.securityGroups.map(
      name =>
        !names.includes(name) &&
        error(
          'security-group-unknown',
          '',
          `The target's config names the security group "${name}", which the project does not have. ${suggest(name, names)}`,
        ),
    ),
  ]);
}

/** What Rancher's schema and webhook say to a write. */
export async function askRancher(
  dryRun: () => Promise<unknown>,
): Promise<Finding[]> {
  try {
    await dryRun();
    return [];
  } catch (failure) {
    if (!isRefusal(failure, 400, 403, 422)) throw failure;
    return [
      failure.isMissingRight
        ? warning(
            'dry-run-skipped',
            '',
            `Rancher was not asked. ${failure.message}`,
          )
        : error(
            'refused-by-rancher',
            '',
            `Rancher refuses this: ${failure.message}`,
          ),
    ];
  }
}

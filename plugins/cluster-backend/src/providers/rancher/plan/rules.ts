import type { Finding } from '@slipway/plugin-cluster-common';
import {
  kubernetesMinorOf,
  type Machines,
  rancherNetworkPlugins,
  type RancherSpec,
} from '@slipway/plugin-cluster-common/internal';
import { compact, sumBy } from 'lodash';
import { error, warning } from '../../shared/findings';
import { dnsLabelSchema } from '../../shared/names';
import { suggest } from '../../shared/suggest';
import type { Edit } from '../edit';
import type { Cluster } from '../objects';
import { cniPath, versionPath, type Withheld } from '../settings';
import { cniOf, roleFields, versionOf } from '../spec';
import { compareVersions } from '../versions';

/** A node's name has at most 63 characters, and Rancher adds two random parts of five. */
const longestPoolPrefix = 51;

export function checkName(name: string): Finding[] {
  const [issue] =
    dnsLabelSchema.min(2, 'A name has at least two characters.').safeParse(name)
      .error?.issues ?? [];
  return compact([
    issue && error('name-invalid', 'name', issue.message),
    /^(local|c-.{5})$/.test(name) &&
      error(
        'name-reserved',
        'name',
        'Rancher keeps "local" and names like c-xxxxx for itself. Choose another.',
      ),
  ]);
}

const refusals: Record<Withheld['reason'], [code: string, message: string]> = {
  owned: [
    'field-owned',
    'Slipway writes this itself, from machines, cloudProvider and the target. Remove it.',
  ],
  operation: [
    'operation-in-spec',
    'This is no setting: it starts a one-off operation, or ties the cluster to other infrastructure. Remove it, and do that in Rancher.',
  ],
  credential: [
    'credential-in-spec',
    'This can hold a credential, so no spec has it. Remove it, and set it in Rancher once the cluster is there: Slipway leaves it as it is.',
  ],
};

export function checkWithheld(withheld: Withheld[]): Finding[] {
  return withheld.map(({ path, reason }) => {
    const [code, message] = refusals[reason];
    return error(code, path, message);
  });
}

export function checkVersion(spec: RancherSpec, offered: string[]): Finding[] {
  const version = versionOf(spec);
  return offered.includes(version)
    ? []
    : [
        error(
          'version-unknown',
          versionPath,
          `This target does not offer "${version}". ${suggest(version, offered)}`,
        ),
      ];
}

export function checkCni(spec: RancherSpec): Finding[] {
  const cni = cniOf(spec);
  // Multus goes in front of another plugin.
  const main = cni.replace(/^multus,/, '');
  return rancherNetworkPlugins.some(plugin => plugin === main)
    ? []
    : [
        error(
          'cni-unknown',
          cniPath,
          `RKE2 has no network plugin "${cni}". ${suggest(cni, rancherNetworkPlugins)}`,
        ),
      ];
}

export function checkPools(
  cluster: string,
  { pools = [], servers = [] }: Machines,
): Finding[] {
  const countOf = (role: (typeof roleFields)[number][0]): number =>
    sumBy(pools, pool => (pool.roles.includes(role) ? pool.count : 0));
  const etcd = countOf('etcd');
  return compact([
    servers.length > 0 &&
      error(
        'servers-unsupported',
        'machines.servers',
        'Rancher makes every server itself. Ask for pools instead.',
      ),
    ...pools.flatMap(({ name, roles }, index) => [
      roles.includes('salt-master') &&
        error(
          'role-unknown',
          `machines.pools[${index}].roles`,
          'The roles in RKE2 are controlplane, etcd and worker.',
        ),
      `${cluster}-${name}`.length > longestPoolPrefix &&
        error(
          'node-name-invalid',
          `machines.pools[${index}].name`,
          `Its nodes' names would be too long. The cluster's name and the pool's may have ${longestPoolPrefix - 1} characters together.`,
        ),
    ]),
    ...roleFields.map(
      ([role]) =>
        countOf(role) === 0 &&
        error(
          'role-missing',
          'machines.pools',
          `No server has the role ${role}, and Rancher would wait for one for ever. Give it to a pool.`,
        ),
    ),
    etcd > 0 &&
      etcd % 2 === 0 &&
      warning(
        'etcd-even',
        'machines.pools',
        `${etcd} etcd nodes survive no more failures than ${etcd - 1} do. Use an odd number.`,
      ),
  ]);
}

/** Only its name tells whose a server is, and `web` with `prod-work` gives the same as `web-prod` with `work`. */
export function checkServerNames(
  cluster: string,
  { after, before }: { after: RancherSpec; before?: RancherSpec },
  all: Cluster[],
): Finding[] {
  const holders = new Map(
    all
      .filter(({ metadata }) => metadata.name !== cluster)
      .flatMap(({ metadata, pools }) =>
        pools.map(
          ({ name }) => [`${metadata.name}-${name}`, metadata.name] as const,
        ),
      ),
  );
  return compact(
    after.machines.pools?.map(({ name }, index) => {
      const holder = holders.get(`${cluster}-${name}`);
      return (
        holder &&
        !before?.machines.pools?.some(pool => pool.name === name) &&
        error(
          'server-names-taken',
          `machines.pools[${index}].name`,
          `The cluster ${holder} already has servers whose names start with ${cluster}-${name}. Give the pool another name.`,
        )
      );
    }),
  );
}

export function checkUpgrade(
  { before, after }: Edit,
  offered: string[],
): Finding[] {
  const [from, to] = [before, after].map(versionOf);
  if (from === to) return [];
  const unknown = checkVersion(after, offered);
  if (unknown.length > 0) return unknown;
  if (compareVersions(to, from) < 0) {
    return [
      error(
        'version-downgrade',
        versionPath,
        `A cluster cannot go back from ${from} to ${to}.`,
      ),
    ];
  }
  const [fromMinor = 0, toMinor = 0] = [from, to].map(kubernetesMinorOf);
  return toMinor > fromMinor + 1
    ? [
        error(
          'version-skips-minor',
          versionPath,
          `1.${fromMinor} cannot go straight to 1.${toMinor}. Upgrade to 1.${fromMinor + 1} first.`,
        ),
      ]
    : [];
}

export function checkFixed({ before, after }: Edit): Finding[] {
  const refuse = (path: string, message: string): Finding =>
    error('field-immutable', path, message);
  const etcdPools = ({ machines }: RancherSpec): string[] =>
    (machines.pools ?? [])
      .filter(({ roles, count }) => count > 0 && roles.includes('etcd'))
      .map(({ name }) => name);
  const [old, now] = [before, after].map(etcdPools);
  return compact([
    cniOf(before) !== cniOf(after) &&
      refuse(
        cniPath,
        'The network plugin of a cluster cannot change. Order a new cluster.',
      ),
    before.machines.floatingNetwork !== after.machines.floatingNetwork &&
      refuse(
        'machines.floatingNetwork',
        'The floating network of a cluster cannot change. Order a new cluster.',
      ),
    old.length > 0 &&
      now.length > 0 &&
      !now.some(name => old.includes(name)) &&
      error(
        'etcd-lost',
        'machines.pools',
        "This removes every etcd node at once, and with them the cluster's data. Add the new pool first, and remove the old one when that is done.",
      ),
    ...(after.machines.pools ?? []).map(({ name, roles }, index) => {
      const was = before.machines.pools?.find(
        pool => pool.name === name,
      )?.roles;
      return (
        was &&
        was.join() !== roles.join() &&
        refuse(
          `machines.pools[${index}].roles`,
          'The roles of a pool cannot change. Add a pool with the new roles, then remove this one.',
        )
      );
    }),
  ]);
}

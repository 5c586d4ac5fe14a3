import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import {
  cloudProviderKindOf,
  kubernetesMinorOf,
  type MachineRole,
  rkeNetworkPlugins,
} from '@slipway/plugin-cluster-common/internal';
import { get, isEqual } from 'lodash';
import semver from 'semver';
import { z } from 'zod';
import { error, findingsFromZod, warning } from '../../shared/findings';
import type { Instance } from '../../shared/openstack/machines';
import { listOf, suggest } from '../../shared/suggest';
import type { Versions } from '../RkeProgram';
import { pluginOf, versionOf } from '../spec';
import type { Applied } from '../stored';

const versionPath = 'kubernetes_version';
const firstMinorWithoutWeave = 30;

export const endOfLife = warning(
  'rke-end-of-life',
  '',
  'RKE1 reached its end of life on 31 July 2025, and gets no more security fixes. For a cluster that is to last, choose RKE2 through a Rancher target.',
);

const shapeSchema = z.object({
  kubernetes_version: z.string().optional(),
  addons: z.string().optional(),
  network: z
    .object({ plugin: z.enum(rkeNetworkPlugins).optional() })
    .optional(),
  cloud_provider: z
    .object({ name: z.enum(['openstack', 'external']).optional() })
    .optional(),
  private_registries: z.array(z.object({ url: z.string() })).optional(),
});

export function checkShape(spec: JsonObject): Finding[] {
  const { error: failure } = shapeSchema.safeParse(spec);
  return failure ? findingsFromZod(failure) : [];
}

/** @param kept - A cluster's own version, which need not be on offer any more. */
export function checkVersion(
  spec: JsonObject,
  { offered, minors }: Versions,
  kept?: string,
): Finding[] {
  const version = versionOf(spec);
  const minor = kubernetesMinorOf(version) ?? NaN;
  const isKept = version === kept && minors.includes(minor);
  if (!isKept && !offered.includes(version)) {
    const message = `This target's rke does not build "${version}". ${suggest(version, offered)}`;
    return [error('version-not-offered', versionPath, message)];
  }
  if (pluginOf(spec) === 'weave' && minor >= firstMinorWithoutWeave) {
    const message = 'RKE has no weave from Kubernetes 1.30 on.';
    return [error('plugin-removed', 'network.plugin', message)];
  }
  return [];
}

export function checkRoles(instances: Instance[]): Finding[] {
  const count = (role: MachineRole): number =>
    instances.filter(({ roles }) => roles.includes(role)).length;
  const findings = (['etcd', 'controlplane'] as const)
    .filter(role => count(role) === 0)
    .map(role =>
      error(
        'role-missing',
        'machines',
        `A cluster needs at least one machine with the role ${role}.`,
      ),
    );
  if (count('salt-master') > 0) {
    const message =
      "RKE's roles are controlplane, etcd and worker. It has no salt-master.";
    findings.push(error('role-unknown', 'machines', message));
  }
  const members = count('etcd');
  if (members > 0 && members % 2 === 0) {
    const message = `${members} etcd members survive no more failures than ${members - 1} do. Use an odd number.`;
    findings.push(warning('etcd-even', 'machines', message));
  }
  if (count('worker') === 0) {
    const message =
      'With no machine of the role worker, DNS and workloads have nowhere to run.';
    findings.push(warning('no-workers', 'machines', message));
  }
  return findings;
}

export function checkUpgrade(from: string, to: string): Finding[] {
  if (!semver.valid(from) || !semver.valid(to)) return [];
  const refuse = (code: string, message: string): Finding[] => [
    error(code, versionPath, message),
  ];
  if (semver.lt(to, from)) {
    return refuse(
      'version-downgrade',
      `The control plane has ${from}, and cannot go back to ${to}.`,
    );
  }
  if (cloudProviderKindOf(from) !== cloudProviderKindOf(to)) {
    return refuse(
      'version-changes-provider',
      'Kubernetes 1.26 has no built-in OpenStack provider, so this cluster would lose its Cinder volumes. Order a new cluster and move the workloads.',
    );
  }
  const minor = semver.minor(from);
  if (semver.minor(to) <= minor + 1) return [];
  return refuse(
    'version-skips-minor',
    `1.${minor} cannot go straight to 1.${semver.minor(to)}. Upgrade to 1.${minor + 1} first.`,
  );
}

const fixedPaths = [
  'services.kube-api.service_cluster_ip_range',
  'services.kube-controller.service_cluster_ip_range',
  'services.kube-controller.cluster_cidr',
  'services.kubelet.cluster_domain',
  'services.kubelet.cluster_dns_server',
  'prefix_path',
];

export function checkFixed(before: JsonObject, after: JsonObject): Finding[] {
  return [
    ...(pluginOf(before) === pluginOf(after) ? [] : ['network.plugin']),
    ...fixedPaths.filter(path => !isEqual(get(before, path), get(after, path))),
  ].map(path =>
    error('field-fixed', path, 'This cannot change once a cluster is built.'),
  );
}

/** @param staying - The instances that the cluster is to have, and whose servers are there. */
export function checkEtcdKept(
  { nodes }: Pick<Applied, 'nodes'>,
  staying: Instance[],
): Finding[] {
  const members = nodes
    .filter(({ role }) => role.includes('etcd'))
    .map(node => node.hostnameOverride);
  const isKept = ({ name, roles }: Instance): boolean =>
    roles.includes('etcd') && members.includes(name);
  if (staying.some(isKept)) return [];
  const message = `This would keep none of the etcd members (${listOf(members)}), and lose the cluster's data. Add the new members first, and remove the old ones in a later change. If their servers are all gone, the cluster can only be deleted.`;
  return [error('etcd-replaced', 'machines', message)];
}

import type { JsonObject } from '@backstage/types';
import { type Finding, hasErrors } from '@slipway/plugin-cluster-common';
import { cloudProviderKindOf } from '@slipway/plugin-cluster-common/internal';
import { get, isPlainObject, omit } from 'lodash';
import type { ProviderPlan, Reference } from '../../provider';
import { formatPath } from '../../shared/findings';
import {
  checkCloudOptions,
  checkSignIn,
  cloudIdsOf,
  pinCloudOptions,
} from '../../shared/openstack/cloudProvider';
import { machinesOf, planMachines } from '../../shared/openstack/machines';
import { planFiles } from '../export';
import type { Site } from '../Site';
import { factsOf, optionsPath, versionOf } from '../spec';
import { screenFields } from './fields';
import { checkRoles, checkShape, checkVersion } from './rules';

export interface Review extends Pick<ProviderPlan, 'facts' | 'files' | 'size'> {
  /** Pinned, and without what is refused. */
  spec: JsonObject;
  findings: Finding[];
}

/** Checks a whole spec, as a create gives it or a change would leave it. */
export async function review(
  site: Site,
  wish: {
    name: string;
    spec: JsonObject;
    previous?: JsonObject;
    /** The version that the cluster has. */
    keptVersion?: string;
    isAdopted?: boolean;
  },
): Promise<Review> {
  const { name, previous, keptVersion, isAdopted } = wish;
  const versions = await site.rke.versions();
  const screened = screenFields(wish.spec);
  const spec: JsonObject = {
    kubernetes_version: keptVersion ?? versions.offered[0],
    ...screened.spec,
  };
  const kind = cloudProviderKindOf(versionOf(spec));
  const { options, findings: ofOptions } = checkCloudOptions(
    get(spec, optionsPath),
    { kind, path: optionsPath },
  );
  const planned = await planMachines(site.cloud, {
    cluster: name,
    machines: spec.machines,
    previous: previous && machinesOf(previous),
    records: site.records,
    keyName: site.config.ssh.keyPair,
    options: cloudIdsOf(options, optionsPath),
  });
  const { machines, instances } = planned;
  const findings = [
    ...screened.findings,
    ...checkShape(spec),
    ...checkVersion(spec, versions, keptVersion),
    ...ofOptions,
    ...checkSignIn({ signIn: site.signIn(), options }, kind),
    ...planned.findings,
    ...(machines ? checkRoles(instances) : []),
  ];

  const pinned = {
    ...spec,
    ...(machines && { machines }),
    cloud_provider: {
      name: 'openstack',
      openstackCloudProvider:
        machines && !isAdopted ? pinCloudOptions(options, machines) : options,
    },
  };
  const file = {
    name,
    spec: pinned,
    machines: instances,
    sshUser: site.config.ssh.user,
    inherited: isAdopted ? {} : undefined,
  };
  return {
    spec: pinned,
    findings,
    facts: factsOf(pinned, planned.facts),
    size: planned.size,
    files: hasErrors(findings) ? [] : planFiles(file),
  };
}

/** The paths of the values that RKE gets unchecked. */
export function unmodelledIn(spec: JsonObject): string[] {
  const leaves = (value: unknown, path: string[]): string[] =>
    isPlainObject(value)
      ? Object.entries(value as JsonObject).flatMap(([key, child]) =>
          leaves(child, [...path, key]),
        )
      : [formatPath(path)];
  return leaves(
    omit(spec, 'machines', 'kubernetes_version', 'cloud_provider'),
    [],
  ).filter(path => path !== 'network.plugin');
}

export function referencesIn(spec: JsonObject): Reference[] {
  const registries = spec.private_registries;
  const paths = [
    ...(Array.isArray(registries) ? registries : []).map(
      (_, index) => `private_registries[${index}].url`,
    ),
    'services.etcd.backup_config.s3backupconfig.endpoint',
  ];
  return paths.flatMap((path): Reference[] => {
    const address = get(spec, path);
    if (!address || typeof address !== 'string') return [];
    const url = address.includes('://') ? address : `https://${address}`;
    return [
      { kind: 'server', path, name: URL.parse(url)?.hostname ?? address },
    ];
  });
}

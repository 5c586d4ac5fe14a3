import type { Finding } from '@slipway/plugin-cluster-common';
import {
  type InstallConfig,
  openShiftDiskTypes,
  openShiftMinimums,
  type ResolvedOpenShiftSpec,
} from '@slipway/plugin-cluster-common/internal';
import { error } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { isResourceName, resourceNameRule } from './names';

type Pool = NonNullable<InstallConfig['controlPlane']>;
type MachinePlatform = NonNullable<NonNullable<Pool['platform']>['gcp']>;

const controlPlaneAt = 'installConfig.controlPlane';
const workersAt = 'installConfig.compute[0]';
const sharedAt = 'installConfig.platform.gcp.defaultMachinePlatform';

/** As many as an internal load balancer takes without subsetting. */
const mostWorkers = 250;
const keyParts = ['name', 'keyRing', 'location'] as const;

function checkCounts(cluster: ResolvedOpenShiftSpec): Finding[] {
  const findings: Finding[] = [];
  if (cluster.controlPlane.replicas !== 3) {
    const message = 'The control plane has three machines.';
    findings.push(error('replicas', `${controlPlaneAt}.replicas`, message));
  }
  const { replicas } = cluster.workers;
  if (replicas < 2 || replicas > mostWorkers) {
    const message = `This is the number of workers that Slipway makes: at least 2, one for each router, and at most ${mostWorkers}.`;
    findings.push(error('replicas', `${workersAt}.replicas`, message));
  }
  return findings;
}

function checkComputePools(pools: Pool[]): Finding[] {
  const message = 'Slipway makes one compute pool, named worker.';
  if (pools.length > 1) {
    return [error('pool-unsupported', 'installConfig.compute[1]', message)];
  }
  return pools.some(({ name = 'worker' }) => name !== 'worker')
    ? [error('pool-unsupported', `${workersAt}.name`, message)]
    : [];
}

function checkZones(zones: string[], region: string, at: string): Finding[] {
  return zones.flatMap((zone, index) => {
    const path = `${at}.zones[${index}]`;
    if (region && !zone.startsWith(`${region}-`)) {
      const message = `${zone} is not a zone of the region ${region}.`;
      return [error('zone-outside-region', path, message)];
    }
    if (!isResourceName(zone)) {
      return [error('field-invalid', path, resourceNameRule)];
    }
    return zones.indexOf(zone) < index
      ? [error('field-invalid', path, `${zone} is listed twice.`)]
      : [];
  });
}

function checkDisk(disk: MachinePlatform['osDisk'], at: string): Finding[] {
  const { diskType, diskSizeGB, encryptionKey } = disk ?? {};
  const findings: Finding[] = [];
  if (diskType && !openShiftDiskTypes.includes(diskType)) {
    const message = `There is no such boot disk. ${suggest(diskType, openShiftDiskTypes)}`;
    findings.push(error('disk-type', `${at}.diskType`, message));
  }
  if (diskSizeGB && (diskSizeGB < 16 || diskSizeGB > 65_536)) {
    const message = 'A boot disk has from 16 to 65,536 GB.';
    findings.push(error('disk-size', `${at}.diskSizeGB`, message));
  }
  for (const part of encryptionKey ? keyParts : []) {
    if (!/^[\w-]{1,63}$/.test(encryptionKey?.kmsKey?.[part] ?? '')) {
      const path = `${at}.encryptionKey.kmsKey.${part}`;
      const message = `Give the key's ${part}, in letters, digits, "-" and "_".`;
      findings.push(error('field-invalid', path, message));
    }
  }
  const project = encryptionKey?.kmsKey?.projectID;
  if (project && !isResourceName(project)) {
    const path = `${at}.encryptionKey.kmsKey.projectID`;
    findings.push(error('field-invalid', path, resourceNameRule));
  }
  return findings;
}

function checkMachines(
  machines: MachinePlatform | undefined,
  region: string,
  at: string,
): Finding[] {
  const { type, zones = [], tags = [], osDisk } = machines ?? {};
  const checkName = (name: string, path: string): Finding[] =>
    isResourceName(name)
      ? []
      : [error('field-invalid', path, resourceNameRule)];
  return [
    ...(type ? checkName(type, `${at}.type`) : []),
    ...checkZones(zones, region, at),
    ...tags.flatMap((tag, index) => checkName(tag, `${at}.tags[${index}]`)),
    ...checkDisk(osDisk, `${at}.osDisk`),
  ];
}

export function checkPools(
  cluster: ResolvedOpenShiftSpec,
  { controlPlane, compute = [], platform }: InstallConfig,
): Finding[] {
  const written = [
    [platform?.gcp?.defaultMachinePlatform, sharedAt],
    [controlPlane?.platform?.gcp, `${controlPlaneAt}.platform.gcp`],
    [compute[0]?.platform?.gcp, `${workersAt}.platform.gcp`],
  ] as const;
  const findings = [
    ...checkCounts(cluster),
    ...checkComputePools(compute),
    ...written.flatMap(([machines, at]) =>
      checkMachines(machines, cluster.region, at),
    ),
  ];
  if (cluster.controlPlane.diskType === openShiftMinimums.tooSlowForEtcd) {
    const path = `${controlPlaneAt}.platform.gcp.osDisk.diskType`;
    const message =
      'pd-standard is too slow for etcd. Give the control plane pd-ssd.';
    findings.push(error('disk-type', path, message));
  }
  return findings;
}

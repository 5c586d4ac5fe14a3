import type { Finding } from '@slipway/plugin-cluster-common';
import { openShiftMinimums } from '@slipway/plugin-cluster-common/internal';
import { difference } from 'lodash';
import {
  type ComputeResources,
  pathOfLink,
  type Region,
  unlessRefused,
} from '../../../connectors/google';
import { error } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import type { Layout } from '../resources';
import type { Site } from '../Site';

type MachineType = ComputeResources['machineTypes'];
export type PoolKey = 'controlPlane' | 'workers';

export interface Placement {
  /** As given, or else chosen. */
  zones: string[];
  /** Absent if no zone has the machine type. */
  machine?: { cpus: number; memoryMb: number };
  findings: Finding[];
}

export const pools = {
  controlPlane: {
    at: 'installConfig.controlPlane.platform.gcp',
    noun: 'A master',
    ...openShiftMinimums.controlPlane,
  },
  workers: {
    at: 'installConfig.compute[0].platform.gcp',
    noun: 'A worker',
    ...openShiftMinimums.workers,
  },
};

const zonesChosen = 3;

export function zonesOf({ zones }: Region): string[] {
  return (zones ?? [])
    .map(link => pathOfLink(link).split('/').at(-1) ?? '')
    .sort();
}

export function machineTypesIn(
  { google, serviceProject: project }: Site,
  zone: string,
): Promise<MachineType[]> {
  return google.compute.list({ project, zone, collection: 'machineTypes' });
}

export function isLargeEnough(type: MachineType, key: PoolKey): boolean {
  const { cpus, memoryMb } = pools[key];
  return (type.guestCpus ?? 0) >= cpus && (type.memoryMb ?? 0) >= memoryMb;
}

/** Finds a pool's machine type in each zone of the region, and picks zones if the spec names none. */
export async function place(
  site: Site,
  layout: Layout,
  key: PoolKey,
  { regionZones, isArm }: { regionZones: string[]; isArm?: boolean },
): Promise<Placement> {
  const { machineType: name, zones: given } = layout[key];
  const { at, noun, cpus, memoryMb } = pools[key];
  const { google, serviceProject: project } = site;
  // Asked for by name, since no list holds the custom types.
  const types = await Promise.all(
    regionZones.map(zone =>
      unlessRefused(
        google.compute.get({ project, zone, collection: 'machineTypes', name }),
        400,
      ),
    ),
  );
  const offering = regionZones.filter((_, index) => types[index]);
  const type = types.find(Boolean);
  const findings: Finding[] = [];
  const fault = (code: string, field: string, message: string): void =>
    void findings.push(error(code, `${at}.${field}`, message));

  for (const zone of difference(given, offering)) {
    const field = `zones[${given.indexOf(zone)}]`;
    if (!regionZones.includes(zone)) {
      const message = `${layout.region} has no zone ${zone}. ${suggest(zone, regionZones)}`;
      fault('zone-unknown', field, message);
    } else if (type) {
      const message = `${zone} has no ${name} machines. They are in ${offering.join(', ')}.`;
      fault('machine-type-not-in-zone', field, message);
    }
  }
  if (!type) {
    const others = (await machineTypesIn(site, regionZones[0]))
      .filter(other => isLargeEnough(other, key))
      .flatMap(other => other.name ?? []);
    const message = `${layout.region} has no machine type ${name}. ${suggest(name, others)}`;
    fault('machine-type-unknown', 'type', message);
    return { zones: given, findings };
  }

  const machine = { cpus: type.guestCpus ?? 0, memoryMb: type.memoryMb ?? 0 };
  if (!isLargeEnough(type, key)) {
    const message = `${noun} needs ${cpus} vCPUs and ${memoryMb} MB of memory, and ${name} has ${machine.cpus} and ${machine.memoryMb}.`;
    fault('machine-type-too-small', 'type', message);
  }
  if (isArm !== undefined && isArm !== (type.architecture === 'ARM64')) {
    const message = `${name} cannot run the pool's architecture, ${isArm ? 'arm64' : 'amd64'}.`;
    fault('machine-type-architecture', 'type', message);
  }
  const zones = given.length > 0 ? given : offering.slice(0, zonesChosen);
  return { zones, machine, findings };
}

import { lastPart, projectOf } from '../Cloud';
import type { Json } from '../types';
import { gcpWorld } from '../world';
import { collectionOf, linkTo } from './links';

export const regions: Record<string, readonly string[]> = {
  [gcpWorld.region]: gcpWorld.zones,
  'europe-west1': ['europe-west1-b', 'europe-west1-c', 'europe-west1-d'],
};

const series: Record<
  string,
  { mbPerCpu: number; cpus: number[]; zones?: RegExp }
> = {
  'e2-standard': { mbPerCpu: 4096, cpus: [2, 4, 8] },
  'n1-standard': { mbPerCpu: 3840, cpus: [1, 2, 4, 8, 16] },
  'n2-standard': { mbPerCpu: 4096, cpus: [2, 4, 8, 16, 32] },
  'n2-highmem': { mbPerCpu: 8192, cpus: [2, 4, 8] },
  'c3-standard': { mbPerCpu: 4096, cpus: [4, 8], zones: /-[ab]$/ },
};

export const diskTypes = ['pd-balanced', 'pd-ssd', 'pd-standard'];

export function machineTypesIn(zone: string): Json[] {
  return Object.entries(series)
    .filter(([, { zones }]) => zones?.test(zone) ?? true)
    .flatMap(([name, { mbPerCpu, cpus }]) =>
      cpus.map(guestCpus => ({
        name: `${name}-${guestCpus}`,
        guestCpus,
        memoryMb: guestCpus * mbPerCpu,
        zone,
      })),
    );
}

/** What Google provides: a machine type, a disk type or a public image. */
export function provided(path: string): Json | undefined {
  const name = lastPart(path);
  const zone = path.split('/')[3];
  const custom = /^(?:(?:n2|e2)-)?custom-(\d+)-(\d+)$/.exec(name);
  const found = {
    machineTypes: custom
      ? {
          name,
          zone,
          guestCpus: Number(custom[1]),
          memoryMb: Number(custom[2]),
        }
      : machineTypesIn(zone).find(type => type.name === name),
    diskTypes: diskTypes.includes(name) && { name },
    images: projectOf(path) === gcpWorld.imageProject &&
      name.startsWith('rhcos-') && { name, status: 'READY' },
  }[collectionOf(path)];
  return found ? { ...found, selfLink: linkTo(path) } : undefined;
}

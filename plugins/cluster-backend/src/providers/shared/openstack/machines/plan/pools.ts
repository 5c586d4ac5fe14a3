import type { Finding } from '@slipway/plugin-cluster-common';
import type { MachinePool } from '@slipway/plugin-cluster-common/internal';
import { compact } from 'lodash';
import type { Flavor, Image } from '../../../../../connectors/openstack';
import { error } from '../../../findings';
import { listOf, suggest } from '../../../suggest';
import { withNameOrId } from '../layout';

export interface Catalog {
  flavors: Flavor[];
  images: Image[];
}

export interface ResolvedPool {
  flavor?: Flavor;
  image?: Image;
}

/** A deactivated image often keeps the name of the one that replaced it. */
export function usableImages(images: Image[]): Image[] {
  return images.filter(({ status }) => status === 'active');
}

/** What a pool's new servers would be made of, and why they cannot be. */
export function resolvePool(
  pool: MachinePool,
  path: string,
  { flavors, images }: Catalog,
): ResolvedPool & { findings: Finding[] } {
  const flavor = findOne('flavor', pool.flavor, flavors, path);
  const image = findOne('image', pool.image, usableImages(images), path);
  const [unusable] = withNameOrId(images, pool.image);
  if (image.finding?.code === 'image-unknown' && unusable) {
    image.finding = error(
      'image-not-active',
      `${path}.image`,
      `The image ${pool.image} is ${unusable.status}, so no server can start from it.`,
    );
  }
  return {
    flavor: flavor.found,
    image: image.found,
    findings: compact([
      flavor.finding,
      image.finding,
      ...(flavor.found && image.found
        ? checkFit(pool, path, flavor.found, image.found)
        : []),
    ]),
  };
}

function findOne<Item extends { id: string; name: string }>(
  noun: 'flavor' | 'image',
  given: string,
  items: Item[],
  poolPath: string,
): { found?: Item; finding?: Finding } {
  const matches = withNameOrId(items, given);
  if (matches.length === 1) return { found: matches[0] };
  const path = `${poolPath}.${noun}`;
  return {
    finding:
      matches.length === 0
        ? error(
            `${noun}-unknown`,
            path,
            `There is no ${noun} "${given}". ${suggest(given, compact(items.map(({ name }) => name)))}`,
          )
        : error(
            `${noun}-ambiguous`,
            path,
            `${matches.length} ${noun}s are called ${given}. Use the id of one: ${listOf(matches.map(({ id }) => id))}.`,
          ),
  };
}

function checkFit(
  { diskGiB }: MachinePool,
  path: string,
  flavor: Flavor,
  image: Image,
): Finding[] {
  const [leastDisk, leastRam] = [image.min_disk ?? 0, image.min_ram ?? 0];
  const disk = diskGiB ?? flavor.disk;
  return compact([
    flavor.ram < leastRam &&
      error(
        'flavor-too-small',
        `${path}.flavor`,
        `The image ${image.name} needs ${leastRam} MiB of memory, and ${flavor.name} has ${flavor.ram}.`,
      ),
    disk < Math.max(leastDisk, 1) &&
      error(
        'disk-too-small',
        `${path}.diskGiB`,
        disk === 0
          ? `The flavor ${flavor.name} has no disk of its own. Give the pool a volume of at least ${Math.max(leastDisk, 1)} GiB.`
          : `The image ${image.name} needs a disk of ${leastDisk} GiB, not ${disk}. Give the pool a volume of that size.`,
      ),
  ]);
}

export function checkZone(
  { zone }: MachinePool,
  path: string,
  zones: string[],
): Finding[] {
  return zone === undefined || zones.includes(zone)
    ? []
    : [
        error(
          'zone-unknown',
          `${path}.zone`,
          `There is no available zone "${zone}". ${suggest(zone, zones)}`,
        ),
      ];
}

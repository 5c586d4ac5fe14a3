import ipaddr from 'ipaddr.js';
import type { Cloud } from '../Cloud';
import { demand } from '../errors';
import type { Json } from '../types';
import { pathOfLink, valuesAt } from './links';

// Set aside for documentation, so nothing answers there.
const publicRange = '203.0.113.0/24';

/** The addresses that a resource has reserved or is using. */
export function ipsOf(resource: Json): string[] {
  return [
    'address',
    'IPAddress',
    'networkInterfaces.networkIP',
    'networkInterfaces.accessConfigs.natIP',
  ].flatMap(field => valuesAt(resource, field));
}

/** The lowest free address of a subnet, or a public one. */
export function allot({ resources }: Cloud, subnetwork?: string): string {
  const range = subnetwork
    ? resources.get(pathOfLink(subnetwork)).ipCidrRange
    : publicRange;
  const taken = new Set(
    resources.entries().flatMap(([, resource]) => ipsOf(resource)),
  );
  const [a, b, c] = ipaddr.IPv4.networkAddressFromCIDR(range).octets;
  const free = Array.from(
    { length: 252 },
    (_, index) => `${a}.${b}.${c}.${index + 2}`,
  ).find(ip => !taken.has(ip));
  demand(free, `The stand-in has no address left in ${range}.`);
  return free;
}

import ipaddr from 'ipaddr.js';
import { parseRange } from '../../../shared/addressRanges';
import { error } from '../../../shared/findings';
import type { Findings } from './context';

export function* checkRange(text: string, path: string): Findings {
  const range = parseRange(text);
  if (!range) {
    yield error(
      'cidr-invalid',
      path,
      `"${text}" is not an address range. Write it like 10.250.0.0/16.`,
    );
    return;
  }
  const [address, bits] = range;
  const family = address.kind() === 'ipv4' ? ipaddr.IPv4 : ipaddr.IPv6;
  const first = family.networkAddressFromCIDR(text).toString();
  if (first !== address.toString()) {
    yield error(
      'cidr-not-canonical',
      path,
      `A range is written with its first address. Use ${first}/${bits}.`,
    );
  }
}

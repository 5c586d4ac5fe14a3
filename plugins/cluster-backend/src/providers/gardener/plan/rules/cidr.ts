import ipaddr from 'ipaddr.js';
import { error } from '../../../shared/findings';
import type { Findings } from './context';

export type Range = [address: ipaddr.IPv4 | ipaddr.IPv6, bits: number];

/** Not the short, octal and hexadecimal forms, which Go refuses. */
export function parseRange(text = ''): Range | undefined {
  const isValid =
    ipaddr.IPv4.isValidCIDRFourPartDecimal(text) ||
    ipaddr.IPv6.isValidCIDR(text);
  return isValid ? ipaddr.parseCIDR(text) : undefined;
}

export function contains(
  [outer, outerBits]: Range,
  [inner, innerBits]: Range,
): boolean {
  return (
    outer.kind() === inner.kind() &&
    outerBits <= innerBits &&
    inner.match(outer, outerBits)
  );
}

export function overlaps(a: Range, b: Range): boolean {
  return contains(a, b) || contains(b, a);
}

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

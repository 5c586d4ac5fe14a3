import ipaddr from 'ipaddr.js';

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

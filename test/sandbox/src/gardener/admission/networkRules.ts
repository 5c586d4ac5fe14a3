import { IPv4, IPv6, isValidCIDR, parseCIDR } from 'ipaddr.js';
import { invalidValue, type FieldError } from '../../kubernetes/fieldErrors';
import type { ShootSpec } from '../types';

const networks = ['nodes', 'pods', 'services'] as const;

export function contains(outer: string, inner: string): boolean {
  if (!isValidCIDR(outer) || !isValidCIDR(inner)) return false;
  const [[range, bits], [address, innerBits]] = [
    parseCIDR(outer),
    parseCIDR(inner),
  ];
  return (
    range.kind() === address.kind() &&
    bits <= innerBits &&
    address.match(range, bits)
  );
}

export function checkCidr(
  path: string,
  cidr: string | undefined,
): FieldError[] {
  if (cidr === undefined) return [];
  if (!IPv4.isValidCIDRFourPartDecimal(cidr) && !IPv6.isValidCIDR(cidr))
    return [invalidValue(path, cidr, `invalid CIDR address: ${cidr}`)];
  const [address] = parseCIDR(cidr);
  const network = (
    address.kind() === 'ipv4' ? IPv4 : IPv6
  ).networkAddressFromCIDR(cidr);
  return network.toString() === address.toString()
    ? []
    : [invalidValue(path, cidr, 'must be valid canonical CIDR')];
}

export function checkCidrs({ networking }: ShootSpec): FieldError[] {
  return networks.flatMap(name =>
    checkCidr(`spec.networking.${name}`, networking?.[name]),
  );
}

export function checkDisjoint({ networking }: ShootSpec): FieldError[] {
  return networks.flatMap((name, index) =>
    networks.slice(0, index).flatMap(other => {
      const [a = '', b = ''] = [networking?.[name], networking?.[other]];
      return contains(a, b) || contains(b, a)
        ? [
            invalidValue(
              `spec.networking.${name}`,
              a,
              `shoot ${name.slice(0, -1)} network intersects with shoot ${other.slice(0, -1)} network`,
            ),
          ]
        : [];
    }),
  );
}

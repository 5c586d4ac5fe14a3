import ipaddr from 'ipaddr.js';

function covers(entry: string, address: ipaddr.IPv4 | ipaddr.IPv6): boolean {
  if (ipaddr.isValidCIDR(entry)) {
    const range = ipaddr.parseCIDR(entry);
    return range[0].kind() === address.kind() && address.match(range);
  }
  return ipaddr.isValid(entry) && `${ipaddr.process(entry)}` === `${address}`;
}

/** A name is allowed only as itself, never by what it resolves to, which its owner can change. */
export function isServerAllowed(host: string, allowed: string[]): boolean {
  const bare = host.toLowerCase().replace(/^\[(.*)\]$/, '$1');
  return ipaddr.isValid(bare)
    ? allowed.some(entry => covers(entry, ipaddr.process(bare)))
    : allowed.includes(bare);
}

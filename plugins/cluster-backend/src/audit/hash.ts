import canonicalize from 'canonicalize';
import { createHash } from 'node:crypto';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** RFC 8785: the same text for the same value, whatever the order of its keys. */
export function canonicalJson(value: object): string {
  return canonicalize(value)!;
}

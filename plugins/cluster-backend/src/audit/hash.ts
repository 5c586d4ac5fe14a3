import canonicalize from 'canonicalize';
import { hash } from 'node:crypto';

export function sha256(text: string): string {
  return hash('sha256', text);
}

/** RFC 8785: the same text for the same value, whatever the order of its keys. */
export function canonicalJson(value: object): string {
  return canonicalize(value)!;
}

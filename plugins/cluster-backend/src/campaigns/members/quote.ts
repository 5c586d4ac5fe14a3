import { truncate } from 'lodash';

/** A user's text in a message. */
export function quote(text: string): string {
  return `"${truncate(text, { length: 80 })}"`;
}

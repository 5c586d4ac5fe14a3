import { createHash } from 'node:crypto';

export interface CommitRef {
  requestId: string;
  /** Tells apart the commits of a request that makes several, such as "nodes". */
  part?: string;
}

export interface Authorship extends CommitRef {
  subject: string;
  requester: string;
  approvers: string[];
}

/** A line break would let a user's text pass for a trailer. */
function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

export const requestTrailer = 'Slipway-Request';

/** What a commit's trailer, its review branch and its Change-Id are made of. */
export function keyOf({ requestId, part }: CommitRef): string {
  return part === undefined ? requestId : `${requestId}.${part}`;
}

/** The Change-Id follows from the key, so Gerrit takes a repeat for the same change. */
export function messageOf(
  { subject, requester, approvers, ...ref }: Authorship,
  { withChangeId }: { withChangeId: boolean },
): string {
  const trailers = [
    ['Requested-by', requester],
    ...approvers.map(approver => ['Approved-by', approver]),
    [requestTrailer, keyOf(ref)],
    ...(withChangeId ? [['Change-Id', changeIdOf(keyOf(ref))]] : []),
  ].map(([key, value]) => `${key}: ${oneLine(value)}\n`);
  return `${oneLine(subject)}\n\n${trailers.join('')}`;
}

export function changeIdOf(key: string): string {
  const digest = createHash('sha256').update(key).digest('hex');
  return `I${digest.slice(0, 40)}`;
}

/** Anywhere below the subject, since a squash indents the messages that it joins. */
export function namesRequest(message: string, key: string): boolean {
  return message
    .split('\n')
    .slice(1)
    .some(line => line.trim() === `${requestTrailer}: ${key}`);
}

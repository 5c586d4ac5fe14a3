import { createHash } from 'node:crypto';

export interface Authorship {
  subject: string;
  requestId: string;
  requester: string;
  approvers: string[];
}

/** A line break would let a user's text pass for a trailer. */
function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

export const requestTrailer = 'Slipway-Request';

/** The Change-Id follows from the request, so Gerrit takes a repeat for the same change. */
export function messageOf(
  { subject, requestId, requester, approvers }: Authorship,
  { withChangeId }: { withChangeId: boolean },
): string {
  const trailers = [
    ['Requested-by', requester],
    ...approvers.map(approver => ['Approved-by', approver]),
    [requestTrailer, requestId],
    ...(withChangeId ? [['Change-Id', changeIdOf(requestId)]] : []),
  ].map(([key, value]) => `${key}: ${oneLine(value)}\n`);
  return `${oneLine(subject)}\n\n${trailers.join('')}`;
}

export function changeIdOf(requestId: string): string {
  const digest = createHash('sha256').update(requestId).digest('hex');
  return `I${digest.slice(0, 40)}`;
}

/** Anywhere below the subject, since a squash indents the messages that it joins. */
export function namesRequest(message: string, requestId: string): boolean {
  return message
    .split('\n')
    .slice(1)
    .some(line => line.trim() === `${requestTrailer}: ${requestId}`);
}

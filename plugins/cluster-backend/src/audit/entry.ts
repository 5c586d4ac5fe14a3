import type { AuditEntry } from '@slipway/plugin-cluster-common';

/** The actor of whatever the backend does by itself. */
export const systemActor = 'slipway';

/** The actor of what was seen to happen without a request. */
export const outsideActor = 'outside';

export type AuditEvent = Omit<AuditEntry, 'sequence' | 'previous' | 'at'>;

import type { Request } from 'express';
import type { Directory, Visitor } from '../identity/Directory';
import type { Grants } from '../permissions/Grants';
import type { Permissions } from '../permissions/Permissions';

/** Whoever calls a route about requests, with all that their rights depend on. */
export interface Participant extends Visitor {
  grants: Grants<'read' | 'request' | 'approve'>;
}

export async function participantOf(
  req: Request,
  deps: { directory: Directory; permissions: Permissions },
): Promise<Participant> {
  const [visitor, grants] = await Promise.all([
    deps.directory.visitorOf(req),
    deps.permissions.grantsOf(req, 'read', 'request', 'approve'),
  ]);
  return { ...visitor, grants };
}

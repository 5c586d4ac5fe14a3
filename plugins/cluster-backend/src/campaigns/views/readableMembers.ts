import type { Knex } from 'knex';
import type { Participant } from '../../requests/Participant';

/**
 * Of any campaign. One that is left out may have no owner to go by, or not
 * the one that its file names, so conditions show it to its requester alone.
 */
export function readableMembers(
  db: Knex,
  { ref, grants }: Participant,
): Knex.QueryBuilder {
  const members = db('campaign_members');
  if (!grants.objectionToAll('read')) {
    return members;
  }
  const own = db('campaigns').select('id').where({ requester: ref });
  return members.where(either =>
    either
      .where(covered => grants.narrow('read', covered.whereNotNull('digest')))
      .orWhere(leftOut =>
        leftOut.whereNull('digest').whereIn('campaign_id', own),
      ),
  );
}

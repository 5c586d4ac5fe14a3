import type { Campaign } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { pick } from 'lodash';
import { parseEntry } from '../../audit/chain';
import type { EntryRow } from '../../audit/entryRow';
import type { StoredCampaign } from '../campaignStore';

/** A campaign may have thousands of waves. */
const latestWaves = 20;

/** The campaign's own entries, without those about single members. */
export async function readTimeline(
  db: Knex,
  { id, createdAt }: StoredCampaign,
): Promise<Campaign['timeline']> {
  const entries = db<EntryRow>('audit_entries')
    // In the words of the partial index, or SQLite would not use it.
    .whereRaw("event like 'campaign.%'")
    .where('at', '>=', Date.parse(createdAt))
    .whereNull('name')
    // In a comment or a title these quotes would be escaped.
    .where('text', 'like', `%"campaignId":"${id}"%`);
  const [turns, waves] = await Promise.all([
    entries.clone().whereNot('event', 'campaign.wave'),
    entries
      .clone()
      .where('event', 'campaign.wave')
      .orderBy('at', 'desc')
      .limit(latestWaves),
  ]);
  return [...turns, ...waves]
    .sort((one, other) => one.sequence - other.sequence)
    .map(row =>
      pick(parseEntry(row), 'sequence', 'at', 'actor', 'event', 'message'),
    );
}

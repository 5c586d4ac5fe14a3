import type { Knex } from 'knex';
import { countBy } from 'lodash';
import type { Settings } from '../config/readSettings';
import { runsIn, updateRun } from './runStore';

export type RunLimits = Pick<Settings, 'maxRuns' | 'maxRunsPerTarget'>;

/** A campaign comes last, or each of its waves would hold up everybody who asks after it. */
const lineOrder =
  'emergency is null, campaign_id is not null, approved_at, number';

function withTurn(db: Knex, turn: 'waiting' | 'holding'): Knex.QueryBuilder {
  return runsIn(db, ['approved', 'running']).where({ turn });
}

/** The requests that the free slots are for. Those of a target that has its share are passed over. */
export async function findNextInLine(
  db: Knex,
  { maxRuns, maxRunsPerTarget }: RunLimits,
): Promise<string[]> {
  const holders: string[] = await withTurn(db, 'holding').pluck('target');
  if (holders.length >= maxRuns) {
    return [];
  }
  const line = withTurn(db, 'waiting').select('requests.id', 'target', {
    place: db.raw(`row_number() over (order by ${lineOrder})`),
    place_on_target: db.raw(
      `row_number() over (partition by target order by ${lineOrder})`,
    ),
  });
  const heads: { id: string; target: string; place_on_target: string }[] =
    await db
      .from(line.as('line'))
      .where('place_on_target', '<=', maxRunsPerTarget)
      .orderBy('place');
  const held = new Map(Object.entries(countBy(holders)));
  return heads
    .filter(
      ({ target, place_on_target }) =>
        (held.get(target) ?? 0) + Number(place_on_target) <= maxRunsPerTarget,
    )
    .slice(0, maxRuns - holders.length)
    .map(({ id }) => id);
}

/** Puts a locked request in line, and resolves to whether its turn has come. */
export async function takeSlot(
  db: Knex.Transaction,
  requestId: string,
  limits: RunLimits,
): Promise<boolean> {
  // Without it, two replicas could each count the same slot as free.
  await db('slot_lock').forUpdate().first();
  await updateRun(db, requestId, { turn: 'waiting' });
  if (!(await findNextInLine(db, limits)).includes(requestId)) {
    return false;
  }
  // A task from before a pause has ended, which must not be held against the run.
  await updateRun(db, requestId, { turn: 'holding', task_id: null });
  return true;
}

/** Gives up the slot, or the place in line. */
export function standAside(db: Knex, requestId: string): Promise<void> {
  return updateRun(db, requestId, { turn: 'aside' });
}

import type { RequestState } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now, type StoredTime } from '../database/clock';

/**
 * In line for one of the slots that cap the runs, holding one, or neither. A
 * deferred run stays out of the line until its next step is ready.
 */
type Turn = 'waiting' | 'holding' | 'aside' | 'deferred';

export interface Run {
  /** Goes up with each launch, and fences out the ones before. */
  launch: number;
  launchesWithoutProgress: number;
  /** Absent until the scaffolder has answered the launch. */
  taskId?: string;
  msSinceLaunch: number;
  msSinceApproval: number;
  /** Its lease has run out or, while it converges, its deadline has passed. */
  due: boolean;
  turn: Turn;
  /** From the first fault until the target has answered, so also during a try. */
  paused: boolean;
  /** Whether people have been told that it could not be planned. */
  delayed: boolean;
  /** In this pause, since the target was last down. */
  failedTries: number;
}

interface RunRow {
  launch: number;
  launches_without_progress: number;
  task_id: string | null;
  launched_at: StoredTime | null;
  approved_at: StoredTime;
  due_at: StoredTime;
  turn: Turn;
  paused: boolean;
  delayed: boolean;
  failed_tries: number;
}

function runRow(db: Knex, requestId: string): Knex.QueryBuilder {
  return db('runs').where({ request_id: requestId });
}

export async function updateRun(
  db: Knex,
  requestId: string,
  change: Partial<RunRow>,
): Promise<void> {
  await runRow(db, requestId).update(change);
}

export function runsIn(db: Knex, states: RequestState[]): Knex.QueryBuilder {
  return db('requests')
    .join('runs', 'runs.request_id', 'requests.id')
    .whereIn('state', states);
}

/** Makes the run due at once, with no task. It keeps its slot, or else its place in line. */
export async function scheduleRun(db: Knex, requestId: string): Promise<void> {
  await db('runs')
    .insert({ request_id: requestId, due_at: 0, approved_at: now(db) })
    .onConflict('request_id')
    .merge({
      due_at: 0,
      task_id: null,
      launch: db.raw('runs.launch + 1'),
      launches_without_progress: 0,
      turn: db.raw(
        "case runs.turn when 'holding' then 'holding' else 'waiting' end",
      ),
      paused: false,
      failed_tries: 0,
    });
}

export async function findRun(
  db: Knex,
  requestId: string,
): Promise<Run | undefined> {
  const row: (RunRow & { time: StoredTime }) | undefined = await runRow(
    db,
    requestId,
  ).first('*', { time: now(db) });
  return (
    row && {
      launch: row.launch,
      launchesWithoutProgress: row.launches_without_progress,
      taskId: row.task_id ?? undefined,
      msSinceLaunch: Number(row.time) - Number(row.launched_at),
      msSinceApproval: Number(row.time) - Number(row.approved_at),
      due: Number(row.due_at) <= Number(row.time),
      turn: row.turn,
      paused: Boolean(row.paused),
      delayed: Boolean(row.delayed),
      failedTries: row.failed_tries,
    }
  );
}

/** The runs out of line whose time has come. One that is paused can wait until its target is seen again. */
export function findDueRuns(
  db: Knex,
): Promise<{ id: string; target: string; turn: Turn }[]> {
  const failingTarget = db('targets')
    .where('targets.name', db.ref('requests.target'))
    .whereNotNull('failing_since');
  return runsIn(db, ['approved', 'running'])
    .where('due_at', '<=', now(db))
    .whereIn('turn', ['holding', 'aside'])
    .whereNot(paused =>
      paused.where({ turn: 'aside', paused: true }).whereExists(failingTarget),
    )
    .orderBy('number')
    .select('requests.id', 'target', 'turn');
}

export async function setDueIn(
  db: Knex,
  requestId: string,
  ms: number,
): Promise<void> {
  await runRow(db, requestId).update({ due_at: now(db, ms) });
}

function runsOn(
  db: Knex,
  target: string,
  states: RequestState[],
): Knex.QueryBuilder {
  return db('runs').whereIn(
    'request_id',
    db('requests').where({ target }).whereIn('state', states).select('id'),
  );
}

/** After an outage, all at once, so that they go on in order of approval. */
export async function wakePausedRuns(db: Knex, target: string): Promise<void> {
  await runsOn(db, target, ['approved', 'running'])
    .where({ paused: true, turn: 'aside' })
    .update({ due_at: 0, turn: 'waiting', failed_tries: 0 });
}

/** Gives converging runs back the time in which their target was not seen. */
export async function extendDeadlines(
  db: Knex,
  target: string,
  { unseenMs, convergeMs }: { unseenMs: number; convergeMs: number },
): Promise<void> {
  // One that began to converge within the gap lost only a part of it.
  const latest = now(db, convergeMs);
  await runsOn(db, target, ['converging']).update({
    due_at: db.raw(
      'case when due_at + :unseenMs < :latest then due_at + :unseenMs else :latest end',
      { unseenMs, latest },
    ),
  });
}

/** From here on no earlier task is heard. */
export async function noteLaunching(
  db: Knex,
  requestId: string,
  leaseMs: number,
): Promise<void> {
  await runRow(db, requestId).update({
    launch: db.raw('launch + 1'),
    launches_without_progress: db.raw('launches_without_progress + 1'),
    task_id: null,
    launched_at: now(db),
    due_at: now(db, leaseMs),
  });
}

export async function noteLaunched(
  db: Knex,
  requestId: string,
  task: { launch: number; id: string; dueInMs: number },
): Promise<void> {
  await runRow(db, requestId)
    .where({ launch: task.launch })
    .update({ task_id: task.id, due_at: now(db, task.dueInMs) });
}

/** The launch that is running counts as the first of a new series. */
export async function noteProgress(db: Knex, requestId: string): Promise<void> {
  await runRow(db, requestId).update({ launches_without_progress: 1 });
}

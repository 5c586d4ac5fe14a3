import type { RequestState } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { now, type StoredTime } from '../database/clock';

export interface Run {
  /** Goes up with each launch, and fences out the ones before. */
  launch: number;
  launchesWithoutProgress: number;
  /** Absent until the scaffolder has answered the launch. */
  taskId?: string;
  msSinceLaunch: number;
  /** Its lease has run out or, while it converges, its deadline has passed. */
  due: boolean;
}

function runRow(db: Knex, requestId: string): Knex.QueryBuilder {
  return db('runs').where({ request_id: requestId });
}

/** Makes the run due at once, with no task. */
export async function scheduleRun(db: Knex, requestId: string): Promise<void> {
  await db('runs')
    .insert({ request_id: requestId, due_at: 0 })
    .onConflict('request_id')
    .merge({
      due_at: 0,
      task_id: null,
      launch: db.raw('runs.launch + 1'),
      launches_without_progress: 0,
    });
}

export async function findRun(
  db: Knex,
  requestId: string,
): Promise<Run | undefined> {
  const row:
    | {
        launch: number;
        launches_without_progress: number;
        task_id: string | null;
        launched_at: StoredTime | null;
        due_at: StoredTime;
        time: StoredTime;
      }
    | undefined = await runRow(db, requestId).first('*', { time: now(db) });
  return (
    row && {
      launch: row.launch,
      launchesWithoutProgress: row.launches_without_progress,
      taskId: row.task_id ?? undefined,
      msSinceLaunch: Number(row.time) - Number(row.launched_at),
      due: Number(row.due_at) <= Number(row.time),
    }
  );
}

export function findRequestIds(
  db: Knex,
  states: RequestState[],
  options: { onlyDue: boolean },
): Promise<string[]> {
  const runs = db('requests')
    .join('runs', 'runs.request_id', 'requests.id')
    .whereIn('state', states);
  return (options.onlyDue ? runs.where('due_at', '<=', now(db)) : runs)
    .orderBy('number')
    .pluck('requests.id');
}

export async function setDueIn(
  db: Knex,
  requestId: string,
  ms: number,
): Promise<void> {
  await runRow(db, requestId).update({ due_at: now(db, ms) });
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
  task: { launch: number; id: string },
): Promise<void> {
  await runRow(db, requestId)
    .where({ launch: task.launch })
    .update({ task_id: task.id });
}

/** The launch that is running counts as the first of a new series. */
export async function noteProgress(db: Knex, requestId: string): Promise<void> {
  await runRow(db, requestId).update({ launches_without_progress: 1 });
}

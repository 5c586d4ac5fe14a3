import type { Knex } from 'knex';
import type { StepRef } from './stepStore';

/** What is kept of a step that the provider was asked about. */
export interface StepWait extends StepRef {
  /** What a person can confirm now. */
  confirmation?: string;
  /** Whether the owners have been asked to. */
  asked: boolean;
  confirmed: boolean;
  /** It was let through. Its own writes may undo what it waited for, so that stands. */
  passed: boolean;
}

interface WaitRow {
  request_id: string;
  step_id: string;
  task_id: string | null;
  confirmation: string | null;
  asked: boolean;
  confirmed: boolean;
  passed: boolean;
}

function waitOf(row?: WaitRow): StepWait | undefined {
  return (
    row && {
      requestId: row.request_id,
      stepId: row.step_id,
      confirmation: row.confirmation ?? undefined,
      asked: Boolean(row.asked),
      confirmed: Boolean(row.confirmed),
      passed: Boolean(row.passed),
    }
  );
}

function waitsOf(db: Knex, requestId: string): Knex.QueryBuilder {
  return db('step_waits').where({ request_id: requestId });
}

export async function findWait(
  db: Knex,
  { requestId, stepId }: StepRef,
): Promise<StepWait | undefined> {
  return waitOf(
    await waitsOf(db, requestId).where({ step_id: stepId }).first(),
  );
}

/** The step at which the run stands, if it is deferred. */
export async function findOpenWait(
  db: Knex,
  requestId: string,
): Promise<StepWait | undefined> {
  return waitOf(
    await db('step_waits')
      .join('runs', 'runs.request_id', 'step_waits.request_id')
      .where({ 'runs.request_id': requestId, turn: 'deferred', passed: false })
      .first('step_waits.*'),
  );
}

export async function saveWait(
  db: Knex,
  { requestId, stepId }: StepRef,
  change: Partial<Omit<WaitRow, 'request_id' | 'step_id'>>,
): Promise<void> {
  await db('step_waits')
    .insert({ request_id: requestId, step_id: stepId, ...change })
    .onConflict(['request_id', 'step_id'])
    .merge(change);
}

export async function wasDeferred(
  db: Knex,
  requestId: string,
  taskId: string,
): Promise<boolean> {
  return Boolean(
    await waitsOf(db, requestId).where({ task_id: taskId }).first(),
  );
}

export async function forgetWaits(db: Knex, requestId: string): Promise<void> {
  await waitsOf(db, requestId).delete();
}

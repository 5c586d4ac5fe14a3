import type { JsonObject } from '@backstage/types';
import type { LogLine, StepState } from '@slipway/plugin-cluster-common';
import type { Knex } from 'knex';
import { truncate } from 'lodash';
import { now, toIso } from '../database/clock';
import { revokeLease } from '../database/Leases';
import type { StepResults } from '../providers/provider';
import { standAside } from './slots';

export interface StoredStep {
  state: StepState;
  result?: JsonObject;
  startedAt?: string;
  finishedAt?: string;
}

export interface StepRef {
  requestId: string;
  stepId: string;
}

const maxLogLineLength = 10_000;

/** One for the request, not for each step, since its steps run one at a time. */
export function stepLeaseName(requestId: string): string {
  return `steps ${requestId}`;
}

export function isDone(step?: StoredStep): boolean {
  return step?.state === 'succeeded' || step?.state === 'skipped';
}

/** By step id. A step that has not begun is absent. */
export async function readSteps(
  db: Knex,
  requestId: string,
): Promise<Map<string, StoredStep>> {
  const rows = await db('steps').where({ request_id: requestId });
  return new Map(
    rows.map(row => [
      row.step_id,
      {
        state: row.state,
        result: JSON.parse(row.result) ?? undefined,
        startedAt: toIso(row.started_at),
        finishedAt: toIso(row.finished_at),
      },
    ]),
  );
}

export async function readResults(
  db: Knex,
  requestId: string,
): Promise<StepResults> {
  const steps = [...(await readSteps(db, requestId))];
  return Object.fromEntries(
    steps.map(([stepId, step]) => [stepId, step.result]),
  );
}

export async function startStep(
  db: Knex,
  { requestId, stepId }: StepRef,
): Promise<void> {
  await db('steps')
    .insert({
      request_id: requestId,
      step_id: stepId,
      state: 'running',
      started_at: now(db),
    })
    .onConflict(['request_id', 'step_id'])
    .ignore();
}

export async function finishStep(
  db: Knex,
  { requestId, stepId }: StepRef,
  end: Pick<StoredStep, 'state' | 'result'>,
): Promise<void> {
  await db('steps')
    .where({ request_id: requestId, step_id: stepId })
    .update({
      state: end.state,
      result: JSON.stringify(end.result ?? null),
      finished_at: now(db),
    });
}

/** Stops the step that is running, on whichever replica, and frees the run's slot. Resolves to whether there was one. */
export async function haltSteps(db: Knex, requestId: string): Promise<boolean> {
  await revokeLease(db, stepLeaseName(requestId));
  await standAside(db, requestId);
  const halted = await db('steps')
    .where({ request_id: requestId, state: 'running' })
    .update({ state: 'cancelled', finished_at: now(db) });
  return halted > 0;
}

/** It shows as waiting again. Its log stays. */
export async function forgetStep(
  db: Knex,
  { requestId, stepId }: StepRef,
): Promise<void> {
  await db('steps').where({ request_id: requestId, step_id: stepId }).delete();
}

/** Their logs stay. */
export async function forgetSteps(db: Knex, requestId: string): Promise<void> {
  await db('steps').where({ request_id: requestId }).delete();
}

export async function appendLog(
  db: Knex,
  { requestId, stepId }: StepRef,
  level: LogLine['level'],
  message: string,
): Promise<void> {
  await db('step_logs').insert({
    request_id: requestId,
    step_id: stepId,
    level,
    message: truncate(message, { length: maxLogLineLength }),
    logged_at: now(db),
  });
}

export async function readLog(
  db: Knex,
  requestId: string,
  afterId = 0,
): Promise<(LogLine & { stepId: string })[]> {
  const rows = await db('step_logs')
    .where({ request_id: requestId })
    .where('id', '>', afterId)
    .orderBy('id');
  return rows.map(row => ({
    id: row.id,
    stepId: row.step_id,
    level: row.level,
    message: row.message,
    at: toIso(Number(row.logged_at)),
  }));
}

import type { compute_v1 as v1 } from '@googleapis/compute/build/v1.js';
import type { MethodOptions } from 'googleapis-common';
import { randomUUID } from 'node:crypto';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { Caller } from './Caller';
import { method } from './computeMethod';
import type { ComputeScope } from './computeRefs';
import { errorFrom, isRefusal } from './errors';
import { libraries } from './libraries';

type Operation = v1.Schema$Operation;

/** Google holds a `wait` for up to two minutes. */
const waitTimeoutMs = 150_000;
const mostFailedOperations = 5;

/** Starts an operation and waits for it. One that fails for a passing reason is started again. */
export async function operate(
  caller: Caller,
  scope: ComputeScope,
  what: string,
  verb: string,
  requestBody?: object,
): Promise<void> {
  const { project } = scope;
  let failedOperations = 0;
  let lastFailure: Error | undefined;
  await caller.repeatWhile(
    failure =>
      failure === lastFailure &&
      failure instanceof TargetUnavailableError &&
      ++failedOperations < mostFailedOperations,
    async () => {
      // A repeated call keeps its id, so it lands once. A failed operation needs a new one.
      const params = { requestId: randomUUID(), requestBody };
      const started = await caller.send<Operation>(
        { api: 'compute', project, what, kind: 'write' },
        options => method(scope, verb, params, options),
      );
      const finished = await finish(caller, scope, what, started);
      lastFailure = failureOf(finished, `${what} in project ${project}`);
      if (lastFailure) throw lastFailure;
    },
  );
}

async function finish(
  caller: Caller,
  { project, region, zone }: ComputeScope,
  what: string,
  started: Operation,
): Promise<Operation> {
  const compute = libraries.compute();
  const params = { project, operation: started.name ?? '' };
  const wait = (options: MethodOptions): Promise<{ data: Operation }> => {
    if (zone) return compute.zoneOperations.wait({ ...params, zone }, options);
    return region
      ? compute.regionOperations.wait({ ...params, region }, options)
      : compute.globalOperations.wait(params, options);
  };
  const call = { project, what, timeoutMs: waitTimeoutMs };
  return caller.poll(
    what,
    started,
    ({ status }) => status === 'DONE',
    () =>
      caller
        .send({ ...call, api: 'compute', kind: 'read' }, wait)
        .catch(failure => {
          // Not to be taken for the resource's own 404, which ends a delete.
          if (!isRefusal(failure, 404)) throw failure;
          throw new TargetUnavailableError(
            `Google has lost the operation to ${what}.`,
          );
        }),
  );
}

function failureOf(operation: Operation, what: string): Error | undefined {
  if (!operation.error) return undefined;
  const { errors = [] } = operation.error;
  return errorFrom({
    what,
    code: operation.httpErrorStatusCode ?? 400,
    reasons: errors.flatMap(({ code }) => code ?? []),
    message: errors.map(({ message }) => message).join(' '),
  });
}

import { type Cloud, newId, now } from '../Cloud';
import { demand, GoogleError } from '../errors';
import type { Call } from '../routes';
import type { Json } from '../types';
import { collectionOf, linkTo, regionOf, scopeOf } from './links';
import { exceededQuota } from './quotas';
import { Resources } from './Resources';

/** A change that an operation makes when it is due. */
interface Work {
  operation: string;
  path: string;
  verb: string;
  body: Json;
  dueAt: number;
  failure?: Json;
}

const exclusiveVerbs = ['insert', 'delete', 'patch', 'update'];
const uuid = /^(?![0-]+$)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

const failureOf = (
  httpErrorStatusCode: number,
  code: string,
  message: string,
): Json => ({
  httpErrorStatusCode,
  error: { errors: [{ code, message }] },
});

/** Compute's operations: checked when asked for, carried out later, and taken up again after a restart. */
export class Operations {
  readonly resources: Resources;
  private readonly cloud: Cloud;
  private readonly running = new Map<Work, NodeJS.Timeout>();

  constructor(cloud: Cloud) {
    this.cloud = cloud;
    this.resources = new Resources(cloud, path =>
      [...this.running.keys()].some(
        work => work.path === path && exclusiveVerbs.includes(work.verb),
      ),
    );
    for (const key of cloud.notes.paths('work/'))
      this.schedule(cloud.notes.get(key) as Work);
  }

  start(
    { query, body, dueAt, isOwn, operationError }: Call,
    path: string,
    verb: string,
  ): Json {
    const { notes } = this.cloud;
    const requestId = query.get('requestId') ?? undefined;
    demand(
      requestId === undefined || uuid.test(requestId),
      'The requestId must be a UUID other than zero.',
    );
    const earlier = requestId && notes.find(`requests/${requestId}`);
    if (earlier) return notes.get(earlier.operation);

    const scope = scopeOf(path);
    const name = `operation-${newId()}`;
    const work: Work = {
      operation: `${scope}/operations/${name}`,
      path,
      verb,
      body,
      dueAt,
    };
    if (operationError)
      work.failure = failureOf(
        503,
        operationError,
        'The stand-in was told to fail this operation.',
      );
    if (verb === 'insert') {
      this.reserve(work);
    } else {
      this.resources.demandReady(path);
      this.resources.after(path, verb, body);
    }
    notes.put(work.operation, {
      kind: 'compute#operation',
      id: newId(),
      name,
      operationType: verb,
      status: 'RUNNING',
      targetLink: linkTo(path),
      selfLink: linkTo(work.operation),
      insertTime: now(),
      clientOperationId: requestId,
      ...(regionOf(path) && {
        [scope.includes('/zones/') ? 'zone' : 'region']: linkTo(scope),
      }),
    });
    if (requestId)
      notes.put(`requests/${requestId}`, { operation: work.operation });
    if (isOwn) {
      this.finish(work);
    } else {
      notes.put(`work/${work.operation}`, work);
      this.schedule(work);
    }
    return notes.get(work.operation);
  }

  /** How long an operation has still to run. */
  remainingMs(operation: string): number {
    const work = [...this.running.keys()].find(
      each => each.operation === operation,
    );
    return work ? Math.max(work.dueAt - Date.now(), 0) + 1 : 0;
  }

  stop(): void {
    this.running.forEach(timer => clearTimeout(timer));
  }

  /** A new resource is there at once, though not ready. One whose operation will fail never shows. */
  private reserve(work: Work): void {
    const paths = this.resources.insert(work.path, work.body);
    const over = exceededQuota(this.cloud, paths);
    if (over) work.failure = failureOf(over.status, over.code, over.message);
    if (work.failure) paths.forEach(path => this.cloud.resources.remove(path));
  }

  private schedule(work: Work): void {
    this.running.set(
      work,
      setTimeout(
        () => this.finish(work),
        Math.max(work.dueAt - Date.now(), 0),
      ).unref(),
    );
  }

  private finish(work: Work): void {
    const { notes } = this.cloud;
    this.running.delete(work);
    const failure = work.failure ?? this.carryOut(work);
    notes.put(work.operation, {
      ...notes.get(work.operation),
      status: 'DONE',
      progress: 100,
      endTime: now(),
      ...failure,
    });
    notes.remove(`work/${work.operation}`);
  }

  private carryOut({ path, verb, body }: Work): Json | undefined {
    if (verb === 'insert' && collectionOf(path) !== 'instances')
      return undefined;
    try {
      const changed = this.resources.after(
        path,
        verb === 'insert' ? 'start' : verb,
        body,
      );
      if (changed) this.cloud.resources.put(path, changed);
      else this.resources.remove(path);
      return undefined;
    } catch (error) {
      if (!(error instanceof GoogleError)) throw error;
      return failureOf(error.status, error.code, error.message);
    }
  }
}

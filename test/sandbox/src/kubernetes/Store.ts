import { randomUUID } from 'node:crypto';
import { cloneDeep } from 'lodash';
import type { DataFolder } from './DataFolder';
import { StatusError } from './errors';
import { timestamp, type ApiObject } from './objects';

export interface Change {
  revision: number;
  key: string;
  /** The object after the change; for a removal, its last state. */
  object: ApiObject;
  previous?: ApiObject;
  removed: boolean;
}

// Enough for a paged list of a large fleet that changes meanwhile.
const historyLength = 5000;
const revisionKey = 'revision';

function keyOf(
  kind: string,
  namespace: string | undefined,
  name: string,
): string {
  return `${kind}/${namespace ?? ''}/${name}`;
}

/** etcd's part: objects under one rising revision, with a short history for watches and paged lists. */
export class Store {
  revision: number;
  private readonly folder?: DataFolder;
  private readonly objects = new Map<string, ApiObject>();
  private readonly listeners = new Set<(change: Change) => void>();
  private history: Change[] = [];

  constructor(folder?: DataFolder) {
    this.folder = folder;
    this.revision = folder?.read<number>(revisionKey) ?? 1;
    for (const key of folder?.keys() ?? []) {
      const object =
        key === revisionKey ? undefined : folder?.read<ApiObject>(key);
      if (object) this.objects.set(key, object);
    }
  }

  get<T extends ApiObject>(
    kind: string,
    namespace: string | undefined,
    name: string,
  ): T | undefined {
    return cloneDeep(this.objects.get(keyOf(kind, namespace, name))) as
      T | undefined;
  }

  /** The objects of a kind as they were at `revision`, by name. */
  list(kind: string, revision: number = this.revision): ApiObject[] {
    const objects = new Map(this.objects);
    for (const { key, previous } of this.changesSince(revision).reverse()) {
      if (previous) objects.set(key, previous);
      else objects.delete(key);
    }
    return [...objects.values()]
      .filter(object => object.kind === kind)
      .sort((a, b) => (a.metadata.name < b.metadata.name ? -1 : 1));
  }

  put(object: ApiObject): ApiObject {
    return this.commit(object, false);
  }

  /** Stores an object that no client created, keeping the identity of one that it replaces. */
  seed(object: ApiObject): void {
    const { namespace, name } = object.metadata;
    const { uid = randomUUID(), creationTimestamp = timestamp() } =
      this.get(object.kind, namespace, name)?.metadata ?? {};
    this.put({
      ...object,
      metadata: { uid, creationTimestamp, ...object.metadata },
    });
  }

  remove(object: ApiObject): ApiObject {
    return this.commit(object, true);
  }

  changesSince(revision: number): Change[] {
    const oldest = this.revision - this.history.length;
    if (revision < oldest)
      throw new StatusError(
        410,
        `too old resource version: ${revision} (${oldest})`,
      );
    if (revision > this.revision)
      throw new StatusError(
        504,
        `Timeout: Too large resource version: ${revision}, current: ${this.revision}`,
      );
    return this.history.slice(revision - oldest);
  }

  subscribe(listener: (change: Change) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Makes every revision handed out so far too old. */
  compact(): void {
    this.advance();
    this.history = [];
  }

  private advance(): void {
    // Saved before the object that carries it, so that no revision is used twice after a crash.
    this.folder?.write(revisionKey, this.revision + 1);
    this.revision += 1;
  }

  private commit(input: ApiObject, removed: boolean): ApiObject {
    const key = keyOf(
      input.kind,
      input.metadata.namespace,
      input.metadata.name,
    );
    this.advance();
    const object = cloneDeep(input);
    object.metadata.resourceVersion = String(this.revision);
    const change = {
      revision: this.revision,
      key,
      object,
      previous: this.objects.get(key),
      removed,
    };
    if (removed) {
      this.folder?.remove(key);
      this.objects.delete(key);
    } else {
      this.folder?.write(key, object);
      this.objects.set(key, object);
    }
    this.history.push(change);
    if (this.history.length > historyLength) this.history.shift();
    this.listeners.forEach(listener => listener(change));
    return object;
  }
}

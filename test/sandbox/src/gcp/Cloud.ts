import { randomBytes, randomInt } from 'node:crypto';
import { cloneDeep, sortBy } from 'lodash';
import { Table } from '../Table';
import { notFound } from './errors';
import type { GcpOptions, Json } from './types';

export const newId = (): string => `${randomInt(1e13, 1e14)}`;
export const newEtag = (): string => randomBytes(8).toString('base64');
export const now = (): string => new Date().toISOString();
export const lastPart = (path: string): string =>
  path.slice(path.lastIndexOf('/') + 1);
export const parentOf = (path: string): string =>
  path.slice(0, path.lastIndexOf('/'));
export const projectOf = (path: string): string =>
  /projects\/([^/]+)/.exec(path)?.[1] ?? '';

/** JSON documents by path. */
export class Documents {
  private readonly table: Table<{ id: string; value: Json }>;

  constructor(dataDir: string | undefined, name: string) {
    this.table = new Table(dataDir, name);
  }

  find(path: string): Json | undefined {
    return cloneDeep(this.table.get(path)?.value);
  }

  get(path: string): Json {
    const value = this.find(path);
    if (!value) throw notFound(path);
    return value;
  }

  put(path: string, value: Json): Json {
    this.table.put({ id: path, value: JSON.parse(JSON.stringify(value)) });
    return value;
  }

  remove(path: string): void {
    this.table.remove(path);
  }

  paths(prefix: string = ''): string[] {
    return sortBy(
      this.table
        .all()
        .map(({ id }) => id)
        .filter(id => id.startsWith(prefix)),
    );
  }

  /** Not copies, which would slow every search. */
  entries(): [string, Readonly<Json>][] {
    return this.table.all().map(({ id, value }) => [id, value]);
  }

  /** The documents directly under a path. */
  list(collection: string): Json[] {
    return this.paths(collection)
      .filter(path => parentOf(path) === collection)
      .map(path => this.get(path));
  }
}

/** All that the APIs keep. */
export class Cloud {
  /** What a snapshot shows. */
  readonly resources: Documents;
  /** What it does not: operations, changes, enabled APIs, limits and the like. */
  readonly notes: Documents;
  readonly operationMs: number;
  readonly accountLagMs: number;
  readonly pageSize: number;

  constructor({
    dataDir,
    operationMs = 5,
    accountLagMs = operationMs,
    pageSize = Infinity,
  }: GcpOptions) {
    this.resources = new Documents(dataDir, 'resources');
    this.notes = new Documents(dataDir, 'notes');
    this.operationMs = operationMs;
    this.accountLagMs = accountLagMs;
    this.pageSize = pageSize;
  }
}

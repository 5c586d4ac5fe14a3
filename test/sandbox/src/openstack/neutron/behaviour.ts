import { z } from 'zod';
import type { Caller } from '../http';
import type { Kind, Networking, Rows } from './Networking';

/** What one kind of resource adds to storage. Each hook throws a Refusal to refuse. */
export interface Behaviour<K extends Kind> {
  kind: K;
  /** What lists can be filtered by, beside what every kind has. */
  filters: string;
  create(db: Networking, body: unknown, caller: Caller): Rows[K];
  update?(db: Networking, row: Rows[K], body: unknown, caller: Caller): Rows[K];
  /** Refuses, or takes away what depends on the row. Without it, the stand-in does not delete. */
  beforeDelete?(db: Networking, row: Rows[K]): void;
  /** The fields that are worked out on each read. */
  derived(db: Networking, row: Rows[K]): object;
}

export const text = z.string().max(255);
export const uuid = z.guid();
export const labels = { name: text.default(''), description: text.default('') };

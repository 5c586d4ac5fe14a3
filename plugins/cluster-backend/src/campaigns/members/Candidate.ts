import type { ClusterRef, Intent } from '@slipway/plugin-cluster-common';

/** What to plan, or why there is nothing to plan. */
export type Outcome =
  { intent: Intent } | { state: 'unchanged' | 'excluded'; message: string };

export type Candidate = ClusterRef & {
  /** In the CSV file. */
  line?: number;
  /** Afterwards. */
  owner?: string;
} & Outcome;

export function excluded(message: string): Outcome {
  return { state: 'excluded', message };
}

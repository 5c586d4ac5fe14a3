import { z } from 'zod';
import { healthSchema } from './cluster';
import { environmentSchema } from './intent';

/**
 * Worst first. A version is `ending` once it is deprecated or its last day is
 * near, and `pending` until its target has answered.
 *
 * @public
 */
export const supportStateSchema = z.enum([
  'ended',
  'ending',
  'unknown',
  'pending',
  'supported',
]);

/** @public */
export type SupportState = z.infer<typeof supportStateSchema>;

/** @public */
export const releaseSchema = z.object({
  provider: z.string(),
  minor: z.string(),
  /** With all of its builds: 1.33.2 takes in 1.33.2+rke2r1. */
  version: z.string(),
  clusters: z.number(),
  /** The worst that any of its targets says. */
  support: z.object({
    state: supportStateSchema,
    endsAt: z.string().optional(),
    /** Those that say so, unless all do. */
    targets: z.array(z.string()).optional(),
  }),
});

/**
 * The clusters of one provider that run one version.
 *
 * @public
 */
export type Release = z.infer<typeof releaseSchema>;

/** @public */
export const ownerCostSchema = z.object({
  owner: z.string(),
  /** The managed ones. No other has a cost. */
  clusters: z.number(),
  /** At their largest. */
  monthly: z.number(),
  /** How many of them have no known cost, and so are not in `monthly`. */
  uncounted: z.number(),
  /** The owner's fullest limit on cost. Absent if there is none that the caller may read. */
  budget: z
    .object({
      limit: z.number(),
      /** The targets that it covers, if not all. */
      targets: z.array(z.string()).optional(),
      /** The part of `monthly` that is on those. Open requests are not in it. */
      used: z.number(),
    })
    .optional(),
});

/** @public */
export type OwnerCost = z.infer<typeof ownerCostSchema>;

/** @public */
export const overviewSchema = z.object({
  total: z.number(),
  /** Only the pairs that have clusters. */
  health: z.array(
    z.object({
      environment: environmentSchema,
      health: healthSchema,
      clusters: z.number(),
    }),
  ),
  /** By phase. */
  failed: z.number(),
  missing: z.number(),
  /** Oldest first, and without the clusters that report no version. */
  releases: z.array(releaseSchema),
  /** ISO 4217, of every cost. */
  currency: z.string(),
  /** The dearest first. */
  costs: z.array(ownerCostSchema),
  /** Each takes in those before it, and end dates that have passed. */
  expiring: z.array(z.object({ days: z.number(), clusters: z.number() })),
  /** The owner with the most first. */
  drifted: z.array(z.object({ owner: z.string(), clusters: z.number() })),
  /** For the caller's vote. */
  waitingRequests: z.number(),
});

/**
 * The clusters that the caller may read, in figures. Each count is the total of a filtered list.
 *
 * @public
 */
export type Overview = z.infer<typeof overviewSchema>;

import { z } from 'zod';

/** @public */
export const overviewSchema = z.object({ total: z.number() });

/** @public */
export type Overview = z.infer<typeof overviewSchema>;

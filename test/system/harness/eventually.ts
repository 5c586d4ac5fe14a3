import { setTimeout as sleep } from 'node:timers/promises';

/** Ends the wait of `eventually` at once, as nothing more can come of it. */
export class Hopeless extends Error {}

/** Repeats the attempt until it stops throwing, or throws its last error. */
export async function eventually<Result>(
  attempt: () => Promise<Result>,
  patienceMs = 60_000,
  pauseMs = 200,
): Promise<Result> {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof Hopeless || Date.now() > deadline) {
        throw error;
      }
      await sleep(pauseMs);
    }
  }
}

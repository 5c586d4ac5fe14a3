const queues = new Map<string, Promise<unknown>>();

/**
 * Queues work on one policy, backend service or router, across clusters too.
 * It spares conflicts within a replica; etags and fingerprints settle the rest.
 */
export async function serially<Result>(
  key: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const turn = (queues.get(key) ?? Promise.resolve()).then(work, work);
  queues.set(key, turn);
  try {
    return await turn;
  } finally {
    if (queues.get(key) === turn) queues.delete(key);
  }
}

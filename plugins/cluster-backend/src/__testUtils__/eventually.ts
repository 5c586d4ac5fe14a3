import pRetry from 'p-retry';

/** Repeats the assertions until they hold. */
export function eventually<Result>(check: () => Result | Promise<Result>) {
  return pRetry(
    async () => {
      try {
        return await check();
      } catch (error) {
        // p-retry gives up at once on a TypeError, such as from reading what is not there yet.
        throw new Error(String(error), { cause: error });
      }
    },
    { retries: 600, factor: 1, minTimeout: 40 },
  );
}

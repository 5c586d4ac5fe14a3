/**
 * Runs `work` on each call, one run at a time. Calls that come during a run
 * share one more, so a burst neither restarts a slow fetch nor goes unheard.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) {
      return;
    }
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}

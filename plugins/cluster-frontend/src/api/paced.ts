const shortestRestMs = 1000;
const longestRestMs = 5000;

/**
 * Runs `work` at once after a quiet spell. Calls that come during a run, or
 * the rest after it, share one more run. The rests grow while calls keep coming.
 */
export function paced(work: () => Promise<void>): {
  call(): void;
  cancel(): void;
} {
  let busy = false;
  let wanted = false;

  function run(restMs: number): void {
    busy = wanted;
    wanted = false;
    if (busy) {
      const rest = (): void => {
        setTimeout(() => run(Math.min(restMs * 2, longestRestMs)), restMs);
      };
      work().then(rest, rest);
    }
  }

  return {
    call() {
      wanted = true;
      if (!busy) {
        run(shortestRestMs);
      }
    },
    cancel() {
      wanted = false;
    },
  };
}

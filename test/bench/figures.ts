/** By nearest rank, so it is always one of the samples. */
export function percentile(samples: number[], percent: number): number {
  const rank = Math.ceil((samples.length * percent) / 100);
  return samples.toSorted((a, b) => a - b)[rank - 1] ?? NaN;
}

export function median(samples: number[]): number {
  return percentile(samples, 50);
}

/** Three digits, or all that come before the point. */
export function round(value: number): string {
  return value.toLocaleString(
    'en',
    Math.abs(value) < 100
      ? { maximumSignificantDigits: 3 }
      : { maximumFractionDigits: 0 },
  );
}

export function describeLatency(ms: number[]): string {
  return `p95 ${round(percentile(ms, 95))} ms, median ${round(median(ms))} ms, of ${round(ms.length)}`;
}

export function describeRuns(ms: number[]): string {
  const seconds = ms.map(each => each / 1000);
  return `${round(median(seconds))} s (median of ${seconds.map(round).join(', ')})`;
}

export function describeTime(ms: number): string {
  return `${round(ms / 1000)} s`;
}

export function megabytes(bytes: number): number {
  return bytes / 1e6;
}

export async function timed<Result>(
  work: () => Promise<Result>,
): Promise<{ ms: number; result: Result }> {
  const start = performance.now();
  const result = await work();
  return { ms: performance.now() - start, result };
}

import type {
  MetricsService,
  MetricsServiceHistogram,
} from '@backstage/backend-plugin-api/alpha';

type StepOutcome = 'succeeded' | 'failed' | 'unavailable' | 'interrupted';

/** From an API call to an installer's hour. The SDK's own buckets are meant for milliseconds. */
const inSeconds = {
  unit: 's',
  advice: {
    explicitBucketBoundaries: [0.1, 0.25, 0.5, 1, 2, 5, 15, 60, 300, 900, 3600],
  },
};

/** How long runs wait, and their steps take. */
export class RunMetrics {
  private readonly waits: MetricsServiceHistogram<{ target: string }>;
  private readonly steps: MetricsServiceHistogram<{
    target: string;
    step: string;
    outcome: StepOutcome;
  }>;

  constructor(metrics: MetricsService) {
    this.waits = metrics.createHistogram('cluster.requests.wait.duration', {
      description: "From a request's approval to the start of its run",
      ...inSeconds,
    });
    this.steps = metrics.createHistogram('cluster.steps.duration', {
      description: 'One try of a step, with its retries',
      ...inSeconds,
    });
  }

  recordWait(target: string, ms: number): void {
    this.waits.record(ms / 1000, { target });
  }

  /** Returns what stops the clock. */
  timeStep(target: string, step: string): (outcome: StepOutcome) => void {
    const startedAt = performance.now();
    return outcome =>
      this.steps.record((performance.now() - startedAt) / 1000, {
        target,
        step,
        outcome,
      });
  }
}

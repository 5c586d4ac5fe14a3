import { healthSchema, phaseSchema } from '@slipway/plugin-cluster-common';
import { clusters } from '../__testUtils__/clusterFixtures';
import { headline, healthWord, phaseWord } from './clusterWords';

const { status } = clusters.healthy;

it.each([
  {
    name: 'an operation under way has its progress',
    phase: 'updating',
    progress: 66.6,
    label: 'Updating 67%',
  },
  {
    name: 'no progress yet is progress',
    phase: 'creating',
    progress: 0,
    label: 'Creating 0%',
  },
  {
    name: 'a finished operation has none',
    phase: 'ready',
    progress: 100,
    label: 'Ready',
  },
  {
    name: 'a failed operation has none',
    phase: 'failed',
    progress: 80,
    label: 'Failed',
  },
] as const)('$name', ({ phase, progress, label }) => {
  expect(phaseWord({ ...status, phase, progress }).label).toBe(label);
});

it.each([
  { phase: 'ready', health: 'unknown', label: 'Health unknown' },
  { phase: 'hibernated', health: 'unknown', label: undefined },
  { phase: 'failed', health: 'healthy', label: 'Healthy' },
] as const)(
  '$health health while $phase reads $label',
  ({ phase, health, label }) => {
    expect(healthWord({ ...status, phase, health })?.label).toBe(label);
  },
);

it('calls a cluster working only when it is up and seen to be', () => {
  const working = phaseSchema.options.flatMap(phase =>
    healthSchema.options
      .filter(health =>
        headline({ ...status, phase, health }).startsWith(
          'This cluster is working',
        ),
      )
      .map(health => `${phase} ${health}`),
  );
  expect(working).toEqual([
    'ready healthy',
    'ready degraded',
    'updating healthy',
    'updating degraded',
  ]);
});

import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import {
  openStates,
  type RequestState,
  requestStateSchema,
} from '@slipway/plugin-cluster-common';
import { find } from 'lodash';
import type { Database } from '../database/Database';
import type { Targets } from '../targets/Targets';
import { countOpenRequests, type RequestCount } from './metricsStore';

type Labels = { target: string; state: RequestState };

/** Counts requests as they change state, and those that are open. */
export function measureRequests({
  metrics,
  database,
  targets,
}: {
  metrics: MetricsService;
  database: Database;
  targets: Targets;
}): void {
  const transitions = metrics.createCounter<Labels>(
    'cluster.requests.transitions',
    { description: 'Requests that entered a state', unit: '{request}' },
  );
  // From the audit log, so that a change that is rolled back does not count.
  database.onAudit(({ event, cluster }) => {
    const state = requestStateSchema.options.find(
      each => event === `request.${each}`,
    );
    if (state && cluster) {
      transitions.add(1, { target: cluster.split('/')[0], state });
    }
  });

  metrics
    .createObservableGauge<Labels>('cluster.requests.open', {
      description: 'Requests that have not ended',
      unit: '{request}',
    })
    .addCallback(async gauge => {
      const counts = await countOpenRequests(database.db);
      // Zeros too, since a series that is left out keeps its last value.
      for (const { name: target } of targets.all) {
        for (const state of openStates) {
          const labels: Labels = { target, state };
          gauge.observe(find<RequestCount>(counts, labels)?.count ?? 0, labels);
        }
      }
    });
}

import type { MetricsService } from '@backstage/backend-plugin-api/alpha';
import { readClock } from '../database/clock';
import type { Database } from '../database/Database';
import { readSights } from '../targets/sightStore';
import type { Targets } from '../targets/Targets';

type Labels = { target: string };

/** Reports how current each target's inventory is, whichever replica observes it. */
export function measureTargets({
  metrics,
  database: { db },
  targets,
}: {
  metrics: MetricsService;
  database: Database;
  targets: Targets;
}): void {
  metrics
    .createObservableGauge<Labels>('cluster.targets.lag', {
      description: "Since a target's inventory was last known to be current",
      unit: 's',
    })
    .addCallback(async gauge => {
      const sights = await readSights(db);
      const time = await readClock(db);
      for (const { name: target } of targets.all) {
        const lastSeenAt = sights.get(target)?.lastSeenAt;
        if (lastSeenAt) {
          gauge.observe((time - Date.parse(lastSeenAt)) / 1000, { target });
        }
      }
    });

  metrics
    .createObservableGauge<Labels>('cluster.targets.observed', {
      description: '1 while a target is observed, and otherwise 0',
    })
    .addCallback(async gauge => {
      const sights = await readSights(db);
      for (const { name: target } of targets.all) {
        gauge.observe(sights.get(target)?.observed ? 1 : 0, { target });
      }
    });
}

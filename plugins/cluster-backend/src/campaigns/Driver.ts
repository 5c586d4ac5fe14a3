import type { Jobs } from '../background/Jobs';
import type { Leases } from '../database/Leases';
import { findActiveIds, getCampaign } from './campaignStore';
import { Drafter, type DrafterDeps } from './planning/Drafter';
import { Roller, type RollerDeps } from './rollout/Roller';

export type DriverDeps = DrafterDeps &
  RollerDeps & { jobs: Jobs; leases: Leases };

/** Gives each campaign a job and a lease of its own, so that none waits for another's targets. */
export class Driver {
  constructor(private readonly deps: DriverDeps) {}

  async sweep(): Promise<void> {
    const { database, jobs, leases } = this.deps;
    for (const id of await findActiveIds(database.db)) {
      const name = `campaign ${id}`;
      jobs.start(name, signal =>
        leases.hold(name, { signal }, async lease => {
          const campaign = await getCampaign(database.db, id);
          const Worker = campaign.state === 'planning' ? Drafter : Roller;
          await new Worker(campaign, lease, this.deps).run();
        }),
      );
    }
  }
}

import type { RequestHandler, Router } from 'express';
import { CampaignDecisions } from './CampaignDecisions';
import { CampaignIntake } from './CampaignIntake';
import { Driver, type DriverDeps } from './Driver';
import { expireUnanswered } from './expireUnanswered';
import { campaignRoutes } from './routes';

type Deps = DriverDeps &
  ConstructorParameters<typeof CampaignIntake>[0] & {
    limitPlans: RequestHandler;
  };

export function assembleCampaigns(deps: Deps): {
  routes: Router;
  sweep(): void;
} {
  const { database, jobs } = deps;
  const driver = new Driver(deps);
  return {
    routes: campaignRoutes({
      ...deps,
      intake: new CampaignIntake(deps),
      decisions: new CampaignDecisions(deps),
    }),
    sweep() {
      jobs.start('campaigns', () => driver.sweep());
      jobs.start('unanswered campaigns', () => expireUnanswered(database));
    },
  };
}

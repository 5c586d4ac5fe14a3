import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Directory } from '../identity/Directory';
import type { Permissions } from '../permissions/Permissions';
import { participantOf } from '../requests/Participant';
import { type OverviewSources, readOverview } from './readOverview';
import { SupportCache } from './SupportCache';

export function overviewRoutes(
  deps: Omit<OverviewSources, 'support'> & {
    directory: Directory;
    logger: LoggerService;
    permissions: Permissions;
  },
): Router {
  const sources = {
    ...deps,
    support: new SupportCache(deps),
  };
  return PromiseRouter().get('/overview', async (req, res) => {
    const participant = await participantOf(req, deps);
    participant.grants.assert('read');
    res.json(await readOverview(participant, sources));
  });
}

import type { Target } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Database } from '../database/Database';
import type { Grants } from '../permissions/Grants';
import type { Permissions } from '../permissions/Permissions';
import { readSights } from './sightStore';
import type { ConnectedTarget, Targets } from './Targets';

function objectionToReading(
  { name, provider }: ConnectedTarget,
  grants: Grants<'read'>,
): Error | undefined {
  return grants.objectionOnTarget('read', {
    target: name,
    provider: provider.declaration.id,
  });
}

export function targetRoutes(
  database: Database,
  targets: Targets,
  permissions: Permissions,
): Router {
  return PromiseRouter()
    .get('/targets', async (req, res) => {
      const grants = await permissions.grantsOf(req, 'read');
      grants.assert('read');
      const sights = await readSights(database.db);
      const items = targets.all
        .filter(target => !objectionToReading(target, grants))
        .map(
          ({
            name,
            title,
            provider,
            sandbox,
            readOnly,
            environment,
          }): Target => ({
            name,
            title,
            provider: provider.declaration.id,
            sandbox,
            readOnly,
            environment,
            ...(sights.get(name) ?? { observed: false }),
          }),
        );
      res.json({ items });
    })
    .get('/targets/:name/options', async (req, res) => {
      const grants = await permissions.grantsOf(req, 'read');
      grants.assert('read');
      const target = targets.get(req.params.name);
      const objection = objectionToReading(target, grants);
      if (objection) {
        throw objection;
      }
      res.json(await target.connection.options());
    });
}

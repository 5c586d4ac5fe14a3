import type { Target } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Database } from '../database/Database';
import { readSights } from './sightStore';
import type { Targets } from './Targets';

export function targetRoutes(database: Database, targets: Targets): Router {
  return PromiseRouter()
    .get('/targets', async (_, res) => {
      const sights = await readSights(database.db);
      const items = targets.all.map(
        ({ name, title, provider, sandbox, readOnly }): Target => ({
          name,
          title,
          provider: provider.declaration.id,
          sandbox,
          readOnly,
          ...(sights.get(name) ?? { observed: false }),
        }),
      );
      res.json({ items });
    })
    .get('/targets/:name/options', async (req, res) => {
      res.json(await targets.get(req.params.name).connection.options());
    });
}

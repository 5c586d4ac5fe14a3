import { clusterQuerySchema } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Database } from '../database/Database';
import { parseInput, parseQuery } from '../http/input';
import type { Directory } from '../identity/Directory';
import type { Targets } from '../targets/Targets';
import { clusterRefSchema, getCluster, getObservation } from './clusterRow';
import type { Inventory } from './Inventory';

export function inventoryRoutes(deps: {
  database: Database;
  targets: Targets;
  directory: Directory;
  inventory: Inventory;
}): Router {
  const { database, targets, directory, inventory } = deps;
  return PromiseRouter()
    .get('/clusters', async (req, res) => {
      res.json(await inventory.list(parseQuery(clusterQuerySchema, req.query)));
    })
    .get('/clusters/:target/:name', async (req, res) => {
      res.json(
        await inventory.get(
          parseInput(clusterRefSchema, req.params),
          await directory.optionalCallerOf(req),
        ),
      );
    })
    .get('/clusters/:target/:name/outlook', async (req, res) => {
      const row = await getCluster(
        database.db,
        parseInput(clusterRefSchema, req.params),
      );
      res.json(
        await targets.get(row.target).connection.outlook(getObservation(row)),
      );
    })
    .get('/clusters/:target/:name/export', async (req, res) => {
      const { target, name, spec } = await getCluster(
        database.db,
        parseInput(clusterRefSchema, req.params),
      );
      res.json(
        targets.get(target).connection.write({ name, spec: JSON.parse(spec) }),
      );
    });
}

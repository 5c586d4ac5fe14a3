import {
  clusterFilterSchema,
  clusterOrderSchema,
  clusterQuerySchema,
} from '@slipway/plugin-cluster-common';
import type { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { toCsv } from '../http/csv';
import { sendDownload } from '../http/download';
import { parseInput, parseQuery } from '../http/input';
import type { Directory } from '../identity/Directory';
import type { Permissions } from '../permissions/Permissions';
import type { Targets } from '../targets/Targets';
import {
  type ClusterRow,
  clusterRefSchema,
  getObservation,
} from './clusterRow';
import { clusterColumns } from './csvColumns';
import type { Inventory } from './Inventory';

export const exportQuerySchema = clusterFilterSchema.extend(
  clusterOrderSchema.shape,
);

export function inventoryRoutes(deps: {
  targets: Targets;
  directory: Directory;
  permissions: Permissions;
  inventory: Inventory;
}): Router {
  const { targets, directory, permissions, inventory } = deps;
  const readableRow = async (req: Request): Promise<ClusterRow> =>
    inventory.getRow(
      parseInput(clusterRefSchema, req.params),
      await permissions.grantsOf(req, 'read'),
    );

  return PromiseRouter()
    .get('/clusters', async (req, res) => {
      const grants = await permissions.grantsOf(req, 'read');
      // An empty list would say that there are no clusters.
      grants.assert('read');
      res.json(
        await inventory.list(parseQuery(clusterQuerySchema, req.query), grants),
      );
    })
    .get('/clusters.csv', async (req, res) => {
      const grants = await permissions.grantsOf(req, 'read');
      grants.assert('read');
      const query = parseQuery(exportQuerySchema, req.query);
      await sendDownload(
        res,
        { name: 'slipway-clusters.csv', type: 'text/csv' },
        toCsv(clusterColumns, inventory.pages(query, grants)),
      );
    })
    .get('/clusters/:target/:name', async (req, res) => {
      res.json(
        await inventory.get(
          parseInput(clusterRefSchema, req.params),
          await permissions.grantsOf(req, 'read', 'request', 'credentials'),
          await directory.optionalCallerOf(req),
        ),
      );
    })
    .get('/clusters/:target/:name/outlook', async (req, res) => {
      const row = await readableRow(req);
      res.json(
        await targets.get(row.target).connection.outlook(getObservation(row)),
      );
    })
    .get('/clusters/:target/:name/export', async (req, res) => {
      const { target, name, spec } = await readableRow(req);
      res.json(
        targets.get(target).connection.write({ name, spec: JSON.parse(spec) }),
      );
    });
}

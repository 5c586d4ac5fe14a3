import { NotAllowedError } from '@backstage/errors';
import type { Target } from '@slipway/plugin-cluster-common';
import type { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Database } from '../database/Database';
import type { Directory } from '../identity/Directory';
import type { Inventory } from '../inventory/Inventory';
import type { Grants } from '../permissions/Grants';
import type { Permissions } from '../permissions/Permissions';
import { checkUp } from './checkUp';
import { readEndpoints } from './readEndpoints';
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

export function targetRoutes(deps: {
  database: Database;
  directory: Directory;
  inventory: Inventory;
  permissions: Permissions;
  targets: Targets;
}): Router {
  const { database, directory, inventory, permissions, targets } = deps;

  async function readable(
    req: Request,
  ): Promise<{ target: ConnectedTarget; grants: Grants<'read'> }> {
    const grants = await permissions.grantsOf(req, 'read');
    grants.assert('read');
    const target = targets.get(req.params.name);
    const objection = objectionToReading(target, grants);
    if (objection) {
      throw objection;
    }
    return { target, grants };
  }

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
      const { target } = await readable(req);
      res.json(await target.connection.options());
    })
    .get('/targets/:name/check', async (req, res) => {
      const { target } = await readable(req);
      if (!(await directory.callerOf(req)).approver) {
        throw new NotAllowedError('Only approvers can check a target.');
      }
      res.json(await checkUp(target));
    })
    .get('/targets/:name/endpoints', async (req, res) => {
      const { target, grants } = await readable(req);
      const { rows } = await inventory.matching(
        { target: target.name },
        grants,
      );
      res.json({ items: await readEndpoints(target, rows()) });
    });
}

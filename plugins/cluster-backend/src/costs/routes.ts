import { budgetQuerySchema } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { parseQuery } from '../http/input';
import { groupRefSchema } from '../identity/groupRef';
import type { Permissions } from '../permissions/Permissions';
import { namedTarget } from '../targets/namedTarget';
import type { Targets } from '../targets/Targets';
import type { Accountant } from './Accountant';

const querySchema = budgetQuerySchema.extend({ owner: groupRefSchema });

export function budgetRoutes({
  accountant,
  permissions,
  targets,
}: {
  accountant: Accountant;
  permissions: Permissions;
  targets: Targets;
}): Router {
  return PromiseRouter().get('/budgets', async (req, res) => {
    const grants = await permissions.grantsOf(req, 'read');
    grants.assert('read');
    const { owner, target } = parseQuery(querySchema, req.query);
    const asked = target ? [namedTarget(targets, target)] : targets.all;
    for (const { name, provider } of asked) {
      grants.assert('read', {
        target: name,
        provider: provider.declaration.id,
        owners: [owner],
      });
    }
    res.json({ items: await accountant.budgetsOfOwner(owner, target) });
  });
}

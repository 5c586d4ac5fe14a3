import type { Profile } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Permissions } from '../permissions/Permissions';
import { verdictOf } from '../permissions/verdictOf';
import type { Directory } from './Directory';

export function identityRoutes(
  directory: Directory,
  permissions: Permissions,
): Router {
  return PromiseRouter().get('/me', async (req, res) => {
    const caller = await directory.callerOf(req);
    const grants = await permissions.grantsOf(req, 'request', 'audit');
    res.json({
      ...caller,
      can: {
        request: verdictOf(grants.objection('request')),
        audit: verdictOf(grants.objection('audit')),
        exportAudit: verdictOf(grants.objectionToAll('audit')),
      },
    } satisfies Profile);
  });
}

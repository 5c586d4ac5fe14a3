import {
  auditQuerySchema,
  reportQuerySchema,
} from '@slipway/plugin-cluster-common';
import type { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Database } from '../database/Database';
import { parseQuery } from '../http/input';
import type { Grants } from '../permissions/Grants';
import type { Permissions } from '../permissions/Permissions';
import { readReport } from './report';
import { listEntries, matchingEntries } from './search';
import { verifyChain } from './verify';

export function auditRoutes(deps: {
  database: Database;
  permissions: Permissions;
}): Router {
  const { db } = deps.database;

  async function authorize(req: Request): Promise<Grants<'audit'>> {
    const grants = await deps.permissions.grantsOf(req, 'audit');
    grants.assert('audit');
    return grants;
  }

  return PromiseRouter()
    .get('/audit/entries', async (req, res) => {
      const grants = await authorize(req);
      const query = parseQuery(auditQuerySchema, req.query);
      res.json(await listEntries(matchingEntries(db, grants, query), query));
    })
    .get('/audit/report', async (req, res) => {
      const grants = await authorize(req);
      const query = parseQuery(reportQuerySchema, req.query);
      res.json(await readReport(db, matchingEntries(db, grants, query), query));
    })
    .get('/audit/verify', async (req, res) => {
      await authorize(req);
      res.json(await verifyChain(db));
    });
}

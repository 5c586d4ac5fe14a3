import type { HttpAuthService } from '@backstage/backend-plugin-api';
import {
  auditFilterSchema,
  auditQuerySchema,
  reportFilterSchema,
  reportQuerySchema,
} from '@slipway/plugin-cluster-common';
import type { Request, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Database } from '../database/Database';
import { toCsv } from '../http/csv';
import { sendDownload } from '../http/download';
import { parseQuery } from '../http/input';
import type { Grants } from '../permissions/Grants';
import type { Permissions } from '../permissions/Permissions';
import { entryColumns, reportColumns } from './csvColumns';
import type { Notary } from './Notary';
import { auditingRefusals } from './refusals';
import { readReport, streamReport } from './report';
import { listEntries, matchingEntries, streamEntries } from './search';
import { streamLog } from './streamLog';

export function auditRoutes(deps: {
  database: Database;
  httpAuth: HttpAuthService;
  notary: Notary;
  permissions: Permissions;
}): Router {
  const { database, httpAuth, notary, permissions } = deps;
  const { db } = database;

  async function authorize(req: Request): Promise<Grants<'audit'>> {
    const grants = await permissions.grantsOf(req, 'audit');
    grants.assert('audit');
    return grants;
  }

  /** A chain cannot be narrowed to some clusters and still verify. */
  async function authorizeExport(req: Request): Promise<void> {
    const { principal } = await httpAuth.credentials(req, {
      allow: ['user', 'service'],
    });
    const actor =
      principal.type === 'user' ? principal.userEntityRef : principal.subject;
    const grants = await permissions.grantsOf(req, 'audit');
    const attempt = { actor, action: 'export the audit log' };
    await auditingRefusals(database, attempt, async () => {
      const objection = grants.objectionToAll('audit');
      if (objection) {
        throw objection;
      }
    });
    const message = 'Asked for an export of the whole audit log.';
    await database.transaction(async tx =>
      tx.audit({ actor, event: 'audit.exported', message }),
    );
  }

  return PromiseRouter()
    .get('/audit/entries', async (req, res) => {
      const grants = await authorize(req);
      const query = parseQuery(auditQuerySchema, req.query);
      res.json(await listEntries(matchingEntries(db, grants, query), query));
    })
    .get('/audit/entries.csv', async (req, res) => {
      const grants = await authorize(req);
      const filter = parseQuery(auditFilterSchema, req.query);
      await sendDownload(
        res,
        { name: 'slipway-audit-entries.csv', type: 'text/csv' },
        toCsv(entryColumns, streamEntries(matchingEntries(db, grants, filter))),
      );
    })
    .get('/audit/report', async (req, res) => {
      const grants = await authorize(req);
      const query = parseQuery(reportQuerySchema, req.query);
      res.json(await readReport(db, matchingEntries(db, grants, query), query));
    })
    .get('/audit/report.csv', async (req, res) => {
      const grants = await authorize(req);
      const filter = parseQuery(reportFilterSchema, req.query);
      const matching = matchingEntries(db, grants, filter);
      await sendDownload(
        res,
        { name: 'slipway-audit-report.csv', type: 'text/csv' },
        toCsv(reportColumns, streamReport(db, matching, filter.kind)),
      );
    })
    .get('/audit/log.jsonl', async (req, res) => {
      await authorizeExport(req);
      const checkpoint = await notary.signNow();
      const name = `slipway-audit-${checkpoint.sequence}.jsonl`;
      await sendDownload(
        res,
        { name, type: 'application/jsonl' },
        streamLog(db, checkpoint),
      );
    })
    .get('/audit/keys.pem', async (req, res) => {
      await authorize(req);
      await sendDownload(
        res,
        { name: 'slipway-audit-keys.pem', type: 'application/x-pem-file' },
        [...(await notary.publicKeys)].map(
          ([id, key]) =>
            `Key ${id}\n${key.export({ type: 'spki', format: 'pem' })}`,
        ),
      );
    })
    .get('/audit/verify', async (req, res) => {
      await authorize(req);
      res.json(await notary.verify());
    });
}

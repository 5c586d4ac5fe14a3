import { accessRequestSchema } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { auditingRefusals } from '../audit/refusals';
import type { Database } from '../database/Database';
import { FindingsError } from '../http/FindingsError';
import { parseInput } from '../http/input';
import type { Directory } from '../identity/Directory';
import {
  clusterRefSchema,
  formatClusterRef,
  getCluster,
  getObservation,
} from '../inventory/clusterRow';
import { objectionToAccess } from '../inventory/rights';
import type { Targets } from '../targets/Targets';

export function accessRoutes({
  database,
  targets,
  directory,
}: {
  database: Database;
  targets: Targets;
  directory: Directory;
}): Router {
  return PromiseRouter().post(
    '/clusters/:target/:name/kubeconfig',
    async (req, res) => {
      const caller = await directory.callerOf(req);
      const request = parseInput(accessRequestSchema, req.body);
      const row = await getCluster(
        database.db,
        parseInput(clusterRefSchema, req.params),
      );
      const target = targets.get(row.target);
      const subject = { actor: caller.user, cluster: formatClusterRef(row) };

      const access = await auditingRefusals(
        database,
        { ...subject, action: 'download a kubeconfig' },
        async () => {
          const objection = objectionToAccess(row, caller, target);
          if (objection) {
            throw new FindingsError([objection], 403);
          }
          return target.connection.kubeconfig(getObservation(row), request);
        },
      );
      // On the record before it leaves, and kept nowhere.
      await database.transaction(async tx =>
        tx.audit({
          ...subject,
          event: 'cluster.accessed',
          message: `Downloaded a kubeconfig with the role ${request.role}, good until ${access.expiresAt}.`,
          details: { role: request.role, expiresAt: access.expiresAt },
        }),
      );
      res.set('cache-control', 'no-store').json(access);
    },
  );
}

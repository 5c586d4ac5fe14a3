import { NotAllowedError } from '@backstage/errors';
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
  subjectOfCluster,
} from '../inventory/clusterRow';
import { objectionToAccess } from '../inventory/rights';
import type { Permissions } from '../permissions/Permissions';
import { notAPerson } from '../permissions/verdictOf';
import type { Targets } from '../targets/Targets';

export function accessRoutes(deps: {
  database: Database;
  targets: Targets;
  directory: Directory;
  permissions: Permissions;
}): Router {
  const { database, targets, directory, permissions } = deps;
  return PromiseRouter().post(
    '/clusters/:target/:name/kubeconfig',
    async (req, res) => {
      const { ref, caller, delegated } = await directory.visitorOf(req);
      const grants = await permissions.grantsOf(req, 'credentials');
      const request = parseInput(accessRequestSchema, req.body);
      const row = await getCluster(
        database.db,
        parseInput(clusterRefSchema, req.params),
      );
      const target = targets.get(row.target);
      const subject = {
        actor: ref,
        cluster: formatClusterRef(row),
        owner: row.owner,
        provider: row.provider,
        environment: row.environment,
      };

      const access = await auditingRefusals(
        database,
        { ...subject, action: 'download a kubeconfig' },
        async () => {
          // Else any template that an owner runs could take their credentials.
          if (!caller || delegated) {
            throw new NotAllowedError(notAPerson.message);
          }
          const objection = objectionToAccess(row, caller, target);
          if (objection) {
            throw new FindingsError([objection], 403);
          }
          grants.assert('credentials', subjectOfCluster(row));
          return target.connection.kubeconfig!(
            getObservation(row),
            request,
            ref,
          );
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

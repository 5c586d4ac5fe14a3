import { NotAllowedError } from '@backstage/errors';
import { attachmentSchema } from '@slipway/plugin-cluster-common';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { auditingRefusals } from '../audit/refusals';
import type { Database } from '../database/Database';
import { parseInput } from '../http/input';
import type { Directory } from '../identity/Directory';
import {
  clusterRefSchema,
  getCluster,
  subjectOfCluster,
} from '../inventory/clusterRow';
import { auditSubjectOf } from '../inventory/outsideEvents';
import { objectionToAttaching } from '../inventory/rights';
import type { Permissions } from '../permissions/Permissions';
import { notAPerson } from '../permissions/verdictOf';
import { attachedKubeconfigSecret } from '../providers/records';
import { touchOpenRequest } from '../requests/requestStore';
import type { SecretStore } from '../secrets/SecretStore';
import type { Targets } from '../targets/Targets';

/** Where somebody else's tool deploys a cluster, its owners give Slipway the way to look at it. */
export function attachRoutes(deps: {
  database: Database;
  targets: Targets;
  directory: Directory;
  permissions: Permissions;
  secrets: SecretStore;
}): Router {
  const { database, targets, directory, permissions, secrets } = deps;
  return PromiseRouter().post(
    '/clusters/:target/:name/attached-kubeconfig',
    async (req, res) => {
      const { ref, caller } = await directory.visitorOf(req);
      const grants = await permissions.grantsOf(req, 'request');
      const { kubeconfig } = parseInput(attachmentSchema, req.body);
      const row = await getCluster(
        database.db,
        parseInput(clusterRefSchema, req.params),
      );
      const { connection } = targets.get(row.target);
      const subject = { ...auditSubjectOf(row), actor: ref };

      const accepted = await auditingRefusals(
        database,
        { ...subject, action: 'attach a kubeconfig' },
        async () => {
          const objection = caller
            ? objectionToAttaching(row, caller, connection)
            : notAPerson;
          if (objection) {
            throw new NotAllowedError(objection.message);
          }
          grants.assert('request', subjectOfCluster(row));
          return connection.acceptKubeconfig!(kubeconfig);
        },
      );
      await database.transaction(async tx => {
        await secrets
          .within(tx.db)
          .of(row.cluster_id!)
          .set(attachedKubeconfigSecret, accepted.kubeconfig);
        await touchOpenRequest(tx.db, row);
        tx.audit({
          ...subject,
          event: 'cluster.kubeconfig-attached',
          message: `Attached a kubeconfig for ${accepted.server}.`,
        });
      });
      res.json({ server: accepted.server });
    },
  );
}

import type {
  HttpAuthService,
  PermissionsRegistryService,
  PermissionsService,
} from '@backstage/backend-plugin-api';
import type { PolicyDecision } from '@backstage/plugin-permission-common';
import { clusterPermissions } from '@slipway/plugin-cluster-common';
import type { Request } from 'express';
import { zipObject } from 'lodash';
import type { Database } from '../database/Database';
import { clusterRow, subjectOfCluster } from '../inventory/clusterRow';
import { Grants, permissionOf, type Right } from './Grants';
import { clusterResourceRef, clusterRules, type ClusterSubject } from './rules';

/** Slipway's side of Backstage's permission framework. */
export class Permissions {
  constructor(
    private readonly deps: {
      database: Database;
      httpAuth: HttpAuthService;
      permissionsService: PermissionsService;
      permissionsRegistry: PermissionsRegistryService;
    },
  ) {}

  register(): void {
    this.deps.permissionsRegistry.addResourceType({
      resourceRef: clusterResourceRef,
      permissions: clusterPermissions,
      rules: Object.values(clusterRules),
      getResources: refs => Promise.all(refs.map(ref => this.findSubject(ref))),
    });
  }

  /** Asks for the conditions rather than a verdict, since a cluster that is only requested has no row to look up. */
  async grantsOf<Asked extends Right>(
    req: Request,
    ...rights: Asked[]
  ): Promise<Grants<Asked>> {
    const { httpAuth, permissionsService } = this.deps;
    const decisions = await permissionsService.authorizeConditional(
      rights.map(right => ({ permission: permissionOf[right] })),
      { credentials: await httpAuth.credentials(req) },
    );
    return this.grantsFrom(
      zipObject(rights, decisions) as Record<Asked, PolicyDecision>,
    );
  }

  /** For work that goes on after its caller's token is gone. */
  grantsFrom<Asked extends Right>(
    decisions: Record<Asked, PolicyDecision>,
  ): Grants<Asked> {
    return new Grants(
      decisions,
      this.deps.permissionsRegistry.getPermissionRuleset(clusterResourceRef),
    );
  }

  private async findSubject(ref: string): Promise<ClusterSubject | undefined> {
    const [target, name = ''] = ref.split('/');
    const row = await clusterRow(this.deps.database.db, {
      target,
      name,
    }).first();
    return row && subjectOfCluster(row);
  }
}

import type {
  AuthService,
  HttpAuthService,
} from '@backstage/backend-plugin-api';
import {
  type Entity,
  RELATION_DEPENDENCY_OF,
  RELATION_HAS_MEMBER,
  RELATION_MEMBER_OF,
} from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import type { Caller, ClusterRef } from '@slipway/plugin-cluster-common';
import type { Request } from 'express';

/**
 * What the catalog knows of people and systems. It asks the catalog each time, since a sign-in token
 * still names a group for up to an hour after its holder has left it.
 */
export class Directory {
  constructor(
    private readonly deps: {
      auth: AuthService;
      httpAuth: HttpAuthService;
      catalog: CatalogService;
      approvers: string[];
    },
  ) {}

  /** Refuses a service token. */
  async callerOf(req: Request): Promise<Caller> {
    const { principal } = await this.deps.httpAuth.credentials(req, {
      allow: ['user'],
    });
    return this.lookUp(principal.userEntityRef);
  }

  /** Nothing for a service token. */
  async optionalCallerOf(req: Request): Promise<Caller | undefined> {
    const credentials = await this.deps.httpAuth.credentials(req);
    return this.deps.auth.isPrincipal(credentials, 'user')
      ? this.lookUp(credentials.principal.userEntityRef)
      : undefined;
  }

  async lookUp(userRef: string): Promise<Caller> {
    const groups = await this.related(userRef, RELATION_MEMBER_OF);
    return {
      user: userRef.toLowerCase(),
      groups,
      approver: groups.some(group => this.deps.approvers.includes(group)),
    };
  }

  async groupExists(groupRef: string): Promise<boolean> {
    return (await this.getEntity(groupRef)) !== undefined;
  }

  membersOf(groupRef: string): Promise<string[]> {
    return this.related(groupRef, RELATION_HAS_MEMBER);
  }

  dependentsOf({ target, name }: ClusterRef): Promise<string[]> {
    return this.related(`resource:${target}/${name}`, RELATION_DEPENDENCY_OF);
  }

  private async related(ref: string, type: string): Promise<string[]> {
    const relations = (await this.getEntity(ref))?.relations ?? [];
    return relations
      .filter(relation => relation.type === type)
      .map(relation => relation.targetRef.toLowerCase());
  }

  private async getEntity(ref: string): Promise<Entity | undefined> {
    const credentials = await this.deps.auth.getOwnServiceCredentials();
    return this.deps.catalog.getEntityByRef(ref, { credentials });
  }
}

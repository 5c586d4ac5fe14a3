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
import { systemCaller } from './systemCaller';

export interface Visitor {
  /** A user's ref, or a service's subject. */
  ref: string;
  /** Absent for a service token. */
  caller?: Caller;
  /** A service acts on the user's behalf, as a template's action does. */
  delegated: boolean;
  /** A member of the emergency group. */
  responder: boolean;
}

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
      emergencyGroup?: string;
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
    return (await this.visitorOf(req)).caller;
  }

  async visitorOf(req: Request): Promise<Visitor> {
    const { httpAuth, emergencyGroup } = this.deps;
    const { principal } = await httpAuth.credentials(req, {
      allow: ['user', 'service'],
    });
    if (principal.type === 'service') {
      return { ref: principal.subject, delegated: false, responder: false };
    }
    const caller = await this.lookUp(principal.userEntityRef);
    return {
      ref: caller.user,
      caller,
      delegated: principal.actor !== undefined,
      responder: caller.groups.some(group => group === emergencyGroup),
    };
  }

  async lookUp(userRef: string): Promise<Caller> {
    const groups = await this.related(userRef, RELATION_MEMBER_OF);
    return {
      user: userRef.toLowerCase(),
      groups,
      approver: groups.some(group => this.deps.approvers.includes(group)),
    };
  }

  /** As they are now. Slipway itself asks for what an earlier approval covers. */
  async requesterOf(request: {
    requester: string;
    approvedIn?: string;
  }): Promise<Caller> {
    return request.approvedIn ? systemCaller : this.lookUp(request.requester);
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

import {
  coreServices,
  createBackendModule,
  type RootConfigService,
  type UserInfoService,
} from '@backstage/backend-plugin-api';
import { parseEntityRef, stringifyEntityRef } from '@backstage/catalog-model';
import {
  AuthorizeResult,
  isResourcePermission,
  type PolicyDecision,
} from '@backstage/plugin-permission-common';
import type {
  PermissionPolicy,
  PolicyQuery,
  PolicyQueryUser,
} from '@backstage/plugin-permission-node';
import { policyExtensionPoint } from '@backstage/plugin-permission-node/alpha';
import {
  clusterConditions,
  createClusterConditionalDecision,
} from '@slipway/plugin-cluster-backend';
import {
  clusterApprovePermission,
  clusterAuditPermission,
  clusterReadPermission,
  clusterRequestPermission,
  RESOURCE_TYPE_CLUSTER,
} from '@slipway/plugin-cluster-common';

const allow: PolicyDecision = { result: AuthorizeResult.ALLOW };
const deny: PolicyDecision = { result: AuthorizeResult.DENY };
const auditors = ['group:default/auditors'];

function toGroupRef(name: string): string {
  return stringifyEntityRef(
    parseEntityRef(name.trim(), { defaultKind: 'group' }),
  ).toLowerCase();
}

/** The groups besides the approvers whose say the config asks for. */
function readReviewers(config: RootConfigService): string[] {
  const rules =
    config.getOptional<Record<string, { groups?: string[] }>>('cluster.policy');
  const emergencyGroup = config.getOptionalString('cluster.emergencyGroup');
  return Object.values(rules ?? {})
    .flatMap(rule => rule.groups ?? [])
    .concat(emergencyGroup ?? []);
}

/** Everybody reads. The rest is for one's own groups' clusters, unless a role gives more. */
export class DemoPolicy implements PermissionPolicy {
  constructor(
    private readonly config: RootConfigService,
    private readonly userInfo: UserInfoService,
  ) {}

  async handle(
    { permission }: PolicyQuery,
    user?: Pick<PolicyQueryUser, 'credentials'>,
  ): Promise<PolicyDecision> {
    if (!isResourcePermission(permission, RESOURCE_TYPE_CLUSTER)) {
      return allow;
    }
    if (!user) {
      return deny;
    }
    if (permission.name === clusterReadPermission.name) {
      return allow;
    }

    const { ownershipEntityRefs: claims } = await this.userInfo.getUserInfo(
      user.credentials,
    );
    const isIn = (groups: string[]): boolean =>
      groups.some(group => claims.includes(toGroupRef(group)));
    const isApprover = isIn(this.config.getStringArray('cluster.approvers'));
    const ownClusters = createClusterConditionalDecision(
      permission,
      clusterConditions.isOwner({ claims }),
    );

    switch (permission.name) {
      case clusterRequestPermission.name:
        if (isApprover) {
          return allow;
        }
        return isIn(auditors) ? deny : ownClusters;
      case clusterApprovePermission.name:
        // A hand-over needs the vote of the group that receives the cluster.
        return isApprover || isIn(readReviewers(this.config))
          ? allow
          : ownClusters;
      case clusterAuditPermission.name:
        return isApprover || isIn(auditors) ? allow : ownClusters;
      default:
        return ownClusters;
    }
  }
}

export const demoPermissionPolicy = createBackendModule({
  pluginId: 'permission',
  moduleId: 'demo-policy',
  register(env) {
    env.registerInit({
      deps: {
        config: coreServices.rootConfig,
        userInfo: coreServices.userInfo,
        policies: policyExtensionPoint,
      },
      async init({ config, userInfo, policies }) {
        policies.setPolicy(new DemoPolicy(config, userInfo));
      },
    });
  },
});

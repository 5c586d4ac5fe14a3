import type { BackstageCredentials } from '@backstage/backend-plugin-api';
import {
  type Entity,
  RELATION_HAS_MEMBER,
  RELATION_MEMBER_OF,
  stringifyEntityRef,
} from '@backstage/catalog-model';
import type { CatalogService } from '@backstage/plugin-catalog-node';
import { operationSchema } from '@slipway/plugin-cluster-common';
import {
  formTemplateName,
  providerDeclarations,
  runTemplateName,
} from '@slipway/plugin-cluster-common/internal';

function templateRefsOf(providers: string[]): string[] {
  return providerDeclarations
    .filter(({ id }) => providers.includes(id))
    .flatMap(({ id, operations }) => [
      formTemplateName(id, 'create'),
      ...operationSchema.options
        .filter(operation => operations[operation]?.length)
        .map(operation => runTemplateName(id, operation)),
    ])
    .map(name => stringifyEntityRef({ kind: 'template', name }));
}

function related(entity: Entity | undefined, type: string): string[] {
  return (entity?.relations ?? [])
    .filter(relation => relation.type === type)
    .map(relation => relation.targetRef);
}

/**
 * The templates and users that the catalog lacks, and the groups that do not
 * list those users yet.
 */
export async function findMissingEntities(options: {
  catalog: CatalogService;
  credentials: BackstageCredentials;
  users: string[];
  /** Those that have a target. */
  providers: string[];
}): Promise<string[]> {
  const { catalog, credentials, users, providers } = options;
  const { items } = await catalog.getEntities(
    { filter: { kind: ['user', 'group', 'template'] } },
    { credentials },
  );
  const entities = new Map(items.map(item => [stringifyEntityRef(item), item]));
  const userRefs = users.map(name =>
    stringifyEntityRef({ kind: 'user', name }),
  );
  const incompleteGroups = userRefs.flatMap(user =>
    related(entities.get(user), RELATION_MEMBER_OF).filter(
      group =>
        !related(entities.get(group), RELATION_HAS_MEMBER).includes(user),
    ),
  );
  return [
    ...[...templateRefsOf(providers), ...userRefs].filter(
      ref => !entities.has(ref),
    ),
    ...new Set(incompleteGroups),
  ];
}

import type { Operation } from '@slipway/plugin-cluster-common';
import { compact, isEqual, uniqWith } from 'lodash';
import pLimit from 'p-limit';
import type { TargetCheck } from '../provider';
import type { Project } from './Project';

type Right = [verb: string, kind: keyof Project['resources']];

const rightsToChange: Right[] = [
  ['get', 'Shoot'],
  ['patch', 'Shoot'],
];

const rightsToReplace: Right[] = [...rightsToChange, ['update', 'Shoot']];

export const rightsFor: Record<Operation, Right[]> = {
  create: [
    ['get', 'Shoot'],
    ['create', 'Shoot'],
  ],
  update: rightsToReplace,
  operate: rightsToReplace,
  adopt: rightsToChange,
  release: [],
  delete: [...rightsToChange, ['delete', 'Shoot']],
};

const rightsToRead: Right[] = [
  ['get', 'Shoot'],
  ['list', 'Shoot'],
  ['watch', 'Shoot'],
  ['get', 'Namespace'],
  ['get', 'CloudProfile'],
  ['list', 'CloudProfile'],
  ['list', 'NamespacedCloudProfile'],
  ['list', 'SecretBinding'],
  ['list', 'CredentialsBinding'],
];

const rightsToWrite: Right[] = [
  ...Object.values(rightsFor).flat(),
  ['create', 'AdminKubeconfigRequest'],
  ['create', 'ViewerKubeconfigRequest'],
];

export async function checkTarget(
  project: Project,
  { server, readOnly }: { server: string; readOnly: boolean },
): Promise<TargetCheck> {
  const [name, missing] = await Promise.all([
    project.name(),
    missingRights(project, [
      ...rightsToRead,
      ...(readOnly ? [] : rightsToWrite),
    ]),
  ]);
  const place = name
    ? `project ${name}`
    : `namespace ${project.namespace} (not found to be a Gardener project)`;
  return {
    description: `${place} at ${server}`,
    missingRights: missing,
  };
}

export async function missingRights(
  { client, resources, namespace }: Project,
  rights: Right[],
  signal?: AbortSignal,
): Promise<string[]> {
  // Each call at once takes a connection, and its handshake costs more than the call.
  const inTurn = pLimit(3);
  const answers = await Promise.all(
    uniqWith(rights, isEqual).map(async ([verb, kind]) => {
      // A project's members may read only their own namespace, by its name.
      const own = kind === 'Namespace' ? { namespace } : undefined;
      const resource = { ...resources[kind], ...own };
      const options = { signal, name: own?.namespace };
      const allowed = await inTurn(() =>
        client.isAllowed(verb, resource, options),
      );
      const path = compact([resource.plural, resource.subresource]).join('/');
      return allowed ? [] : [`${verb} ${path}`];
    }),
  );
  return answers.flat();
}

import { NotAllowedError } from '@backstage/errors';
import type { Operation } from '@slipway/plugin-cluster-common';
import { isEqual, uniqWith } from 'lodash';
import type { StepContext, TargetCheck } from '../provider';
import { checkCloud } from '../shared/openstack/offer';
import type { Site } from './Site';

type Right = [verb: string, kind: keyof Site['resources']];

function may(kind: Right[1], ...verbs: string[]): Right[] {
  return verbs.map(verb => [verb, kind]);
}

const rightsToRead = [
  ...may('Cluster', 'get', 'list'),
  ...may('OpenstackConfig', 'list'),
];

const rightsFor: Partial<Record<Operation, Right[]>> = {
  create: [
    ...may('Cluster', 'get', 'list', 'create'),
    ...may('OpenstackConfig', 'list', 'create'),
    ...may('Secret', 'get', 'create'),
    ...may('NodeDriver', 'get'),
  ],
  update: [
    ...may('Cluster', 'get', 'list', 'update'),
    ...may('OpenstackConfig', 'list', 'create', 'delete'),
    ...may('Secret', 'get', 'create', 'update'),
  ],
  adopt: may('Cluster', 'get', 'patch'),
  delete: may('Cluster', 'get', 'delete'),
};

async function missingRights(
  { client, resources }: Site,
  rights: Right[],
  signal?: AbortSignal,
): Promise<string[]> {
  const answers = await Promise.all(
    uniqWith(rights, isEqual).map(async ([verb, kind]) =>
      (await client.isAllowed(verb, resources[kind], { signal }))
        ? []
        : [`${verb} ${resources[kind].plural}`],
    ),
  );
  return answers.flat();
}

export async function checkTarget(site: Site): Promise<TargetCheck> {
  const rightsToWrite = site.target.readOnly
    ? []
    : Object.values(rightsFor).flat();
  const [missing, cloud] = await Promise.all([
    missingRights(site, [...rightsToRead, ...rightsToWrite]),
    checkCloud(site.cloud),
  ]);
  return {
    description: `namespace ${site.config.namespace} at ${site.server}, and ${cloud.description}`,
    missingRights: [...missing, ...cloud.missingRights],
  };
}

export async function verify(
  site: Site,
  { plan, signal, log }: StepContext,
): Promise<void> {
  const { namespace } = site.config;
  const missing = await missingRights(
    site,
    rightsFor[plan.intent.operation] ?? [],
    signal,
  );
  if (missing.length > 0) {
    throw new NotAllowedError(
      `The target's Rancher user may not ${missing.join(' or ')} in ${namespace}. Grant that, then retry.`,
    );
  }
  await log(
    `The credentials work, and hold the rights that this request needs in ${namespace}.`,
  );
}

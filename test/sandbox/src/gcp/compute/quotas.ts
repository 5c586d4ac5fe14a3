import { sumBy } from 'lodash';
import { type Cloud, projectOf } from '../Cloud';
import { GoogleError } from '../errors';
import type { Json } from '../types';
import { collections } from './collections';
import { collectionOf, isCompute, regionOf } from './links';

const regional = {
  CPUS: 200,
  N2_CPUS: 200,
  C3_CPUS: 24,
  INSTANCES: 100,
  INSTANCE_GROUPS: 100,
  SSD_TOTAL_GB: 10_240,
  DISKS_TOTAL_GB: 10_240,
  STATIC_ADDRESSES: 40,
  IN_USE_ADDRESSES: 40,
  INTERNAL_ADDRESSES: 200,
};
const projectWide = {
  FIREWALLS: 200,
  ROUTERS: 10,
  FORWARDING_RULES: 45,
  HEALTH_CHECKS: 75,
  TARGET_POOLS: 50,
  BACKEND_SERVICES: 50,
  IMAGES: 100,
};

export const limitPath = (project: string, metric: string): string =>
  `projects/${project}/limits/${metric}`;

/** The quotas of a region, or without one those of the whole project. */
export function quotasOf(
  { resources, notes }: Cloud,
  project: string,
  region?: string,
): Json[] {
  const uses = resources
    .entries()
    .filter(
      ([path]) =>
        isCompute(path) &&
        projectOf(path) === project &&
        (!region || regionOf(path) === region),
    )
    .map(
      ([path, resource]) =>
        collections[collectionOf(path)].uses?.(resource) ?? {},
    );
  return Object.entries(region ? regional : projectWide).map(
    ([metric, limit]) => ({
      metric,
      limit: notes.find(limitPath(project, metric))?.limit ?? limit,
      usage: sumBy(uses, each => each[metric] ?? 0),
    }),
  );
}

/** The quota, if any, that the resources just added at these paths go over. */
export function exceededQuota(
  cloud: Cloud,
  paths: string[],
): GoogleError | undefined {
  const [project, region] = [projectOf(paths[0]), regionOf(paths[0])];
  const uses = paths.map(
    path =>
      collections[collectionOf(path)].uses?.(cloud.resources.get(path)) ?? {},
  );
  const over = [
    ...quotasOf(cloud, project),
    ...(region ? quotasOf(cloud, project, region) : []),
  ].find(
    ({ metric, limit, usage }) =>
      usage > limit && uses.some(each => each[metric]),
  );
  const where =
    over && over.metric in regional ? `in region ${region}` : 'globally';
  return (
    over &&
    new GoogleError(
      403,
      'quotaExceeded',
      `Quota '${over.metric}' exceeded.  Limit: ${over.limit}.0 ${where}.`,
    )
  );
}

import type { JsonObject } from '@backstage/types';
import type { PuppetRole } from '@slipway/plugin-cluster-common/internal';
import { z } from 'zod';
import { isObject, listAt } from '../spec/paths';

/** As findings write it: `hiera["k8s::version"]`. */
export function pathOf(key: string): string {
  return z.core.toDotPath(['hiera', key]);
}

export const versionKey = 'k8s::version';
export const urlKey = 'k8s::control_plane_url';

export function hieraOf(holder: JsonObject): JsonObject {
  return isObject(holder.hiera) ? holder.hiera : {};
}

export function hostsOf(spec: JsonObject): JsonObject[] {
  return listAt(spec, 'hosts').filter(isObject);
}

export function hostNames(spec: JsonObject, role?: PuppetRole): string[] {
  return hostsOf(spec)
    .filter(host => !role || host.role === role)
    .map(({ name }) => name)
    .filter(name => typeof name === 'string');
}

import type { MethodOptions } from 'googleapis-common';
import { invoke, upperFirst } from 'lodash';
import type { Collection, ComputeScope } from './computeRefs';
import { libraries } from './libraries';

/** Calls the generated method. All collections name theirs, and their parameters, by one pattern. */
export async function method<Data>(
  { project, region, zone, collection, name }: ComputeScope & { name?: string },
  verb: string,
  params: object,
  options: MethodOptions,
): Promise<{ data: Data }> {
  const prefixes: Partial<Record<Collection, string>> = region
    ? { backendServices: 'region', healthChecks: 'region', disks: 'region' }
    : { addresses: 'global', forwardingRules: 'global' };
  const prefix = zone ? undefined : prefixes[collection];
  const resource = prefix ? prefix + upperFirst(collection) : collection;
  const nameParam = verb.includes('Iam')
    ? 'resource'
    : collection.replace(/(?<=ss)es$|s$/, '');
  return invoke(
    libraries.compute(),
    [resource, verb],
    {
      project,
      ...(zone ? { zone } : region && { region }),
      ...(name !== undefined && { [nameParam]: name }),
      ...params,
    },
    options,
  );
}

import { setTimeout as sleep } from 'node:timers/promises';
import { upperFirst } from 'lodash';
import { projectOf } from '../Cloud';
import { type Call, type Route, type RouteRow, routesOf } from '../routes';
import type { Json } from '../types';
import { collections } from './collections';
import { collectionOf, isCompute, pathOfLink, valuesAt } from './links';
import type { Operations } from './Operations';
import {
  aggregated,
  listed,
  project,
  scopePath,
  scopePatterns,
} from './scopes';
import { singleRows } from './singleRoutes';

const anyScope = '(?<scope>global|regions/[^/]+|zones/[^/]+)';
const longestWaitMs = 2000;

/** Each collection's own verbs, with the permission that they need. */
const verbs: Record<string, Record<string, string>> = {
  targetPools: { addInstance: 'addInstance', removeInstance: 'removeInstance' },
  instanceGroups: { addInstances: 'update', removeInstances: 'update' },
  instances: { stop: 'stop', start: 'start', attachDisk: 'attachDisk' },
};

/** What a new resource needs besides leave to create it. */
function needForUse({ body, need }: Call, path: string): void {
  for (const link of ['subnetwork', 'networkInterfaces.subnetwork'].flatMap(
    field => valuesAt(body, field),
  )) {
    need('compute.subnetworks.use', projectOf(pathOfLink(link, path)));
  }
  if (collectionOf(path) === 'firewalls')
    need('compute.networks.updatePolicy', projectOf(path));
  if (body.serviceAccounts) need('iam.serviceAccounts.actAs', projectOf(path));
}

function collectionRows(
  operations: Operations,
  collection: string,
): RouteRow[] {
  const read = (path: string): Json => operations.resources.read(path);
  const pathsIn = ({ cloud }: Call, prefix: string): string[] =>
    cloud.resources
      .paths(`${prefix}/`)
      .filter(path => isCompute(path) && collectionOf(path) === collection);
  const pathOf = (call: Call): string =>
    `${scopePath(call)}/${collection}/${call.params.name ?? call.body.name}`;
  const start =
    (verb: string) =>
    (call: Call): Json => {
      if (verb === 'insert') needForUse(call, pathOf(call));
      return operations.start(call, pathOf(call), verb);
    };
  const { scopes } = collections[collection];
  const rows = scopes.flatMap((scope): RouteRow[] => {
    const url = `${project}/${scopePatterns[scope]}/${collection}`;
    const may = `compute.${scope === 'regions' && scopes.includes('global') ? `region${upperFirst(collection)}` : collection}`;
    return [
      [
        `GET ${url}`,
        `${may}.list`,
        call => listed(call, pathsIn(call, scopePath(call)).map(read)),
      ],
      [`GET ${url}/{name}`, `${may}.get`, call => read(pathOf(call))],
      [`POST ${url}`, `${may}.create`, start('insert')],
      [`DELETE ${url}/{name}`, `${may}.delete`, start('delete')],
      [`PATCH ${url}/{name}`, `${may}.update`, start('patch')],
      [`PUT ${url}/{name}`, `${may}.update`, start('update')],
      ...Object.entries(verbs[collection] ?? {}).map(
        ([verb, permission]): RouteRow => [
          `POST ${url}/{name}/${verb}`,
          `${may}.${permission}`,
          start(verb),
        ],
      ),
    ];
  });
  return [
    ...rows,
    [
      `GET ${project}/aggregated/${collection}`,
      `compute.${collection}.list`,
      call =>
        aggregated(
          call,
          collection,
          pathsIn(call, `projects/${call.params.project}`).map(read),
        ),
    ],
  ];
}

export function computeRoutes(operations: Operations): Route[] {
  const operation = `${project}/${anyScope}/operations/{name}`;
  const pathOf = (call: Call): string =>
    `${scopePath(call)}/operations/${call.params.name}`;
  const read = (call: Call): Json => {
    const kind = call.params.scope.replace(/s\/.*/, '');
    call.need(`compute.${kind}Operations.get`, call.params.project);
    return call.cloud.notes.get(pathOf(call));
  };
  return routesOf('compute', [
    ...singleRows,
    [`GET ${operation}`, undefined, read],
    [
      `POST ${operation}/wait`,
      undefined,
      async call => {
        await sleep(
          Math.min(operations.remainingMs(pathOf(call)), longestWaitMs),
          undefined,
          { ref: false },
        );
        return read(call);
      },
    ],
    ...Object.keys(collections).flatMap(collection =>
      collectionRows(operations, collection),
    ),
  ]);
}

import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy, mapValues, upperFirst } from 'lodash';
import { projectOf } from '../Cloud';
import { notFound } from '../errors';
import { getPolicy, setPolicy } from '../policies';
import {
  type Call,
  page,
  type Route,
  type RouteRow,
  routesOf,
} from '../routes';
import type { Json } from '../types';
import { gcpWorld } from '../world';
import { machineTypesIn, provided, regions } from './catalog';
import { collections } from './collections';
import { filterOf } from './filter';
import {
  collectionOf,
  isCompute,
  linkTo,
  pathOfLink,
  scopeOf,
  valuesAt,
} from './links';
import type { Operations } from './Operations';
import { quotasOf } from './quotas';

const project = '/compute/v1/projects/{project}';
const scopePatterns = {
  global: '(?<scope>global)',
  regions: '(?<scope>regions/[^/]+)',
  zones: '(?<scope>zones/[^/]+)',
};
const anyScope = '(?<scope>global|regions/[^/]+|zones/[^/]+)';
const longestWaitMs = 2000;
const zoneNames = Object.values(regions).flat();

/** Each collection's own verbs, with the permission that they need. */
const verbs: Record<string, Record<string, string>> = {
  targetPools: { addInstance: 'addInstance', removeInstance: 'removeInstance' },
  instanceGroups: { addInstances: 'update', removeInstances: 'update' },
  instances: { stop: 'stop', start: 'start', attachDisk: 'attachDisk' },
};

function scopePath({ params: { project: id, scope } }: Call): string {
  const [kind, name] = scope.split('/');
  if (
    name &&
    !(kind === 'zones' ? zoneNames : Object.keys(regions)).includes(name)
  )
    throw notFound(`projects/${id}/${scope}`);
  return `projects/${id}/${scope}`;
}

const listed = (call: Call, all: Json[]): Json =>
  page(call, 'items', all.filter(filterOf(call.query.get('filter'))));

function aggregated(call: Call, collection: string, all: Json[]): Json {
  const { items = [], ...rest } = listed(call, all);
  const byScope = groupBy(items, ({ selfLink }) =>
    scopeOf(pathOfLink(selfLink)).split('/').slice(2).join('/'),
  );
  return {
    ...rest,
    items: mapValues(byScope, found => ({ [collection]: found })),
  };
}

function region(call: Call, name: string): Json {
  const base = `projects/${call.params.project}`;
  if (!regions[name]) throw notFound(`${base}/regions/${name}`);
  return {
    name,
    status: 'UP',
    selfLink: linkTo(`${base}/regions/${name}`),
    zones: regions[name].map(each => linkTo(`${base}/zones/${each}`)),
    quotas: quotasOf(call.cloud, call.params.project, name),
  };
}

function zone({ params }: Call, name: string): Json {
  const base = `projects/${params.project}`;
  if (!zoneNames.includes(name)) throw notFound(`${base}/zones/${name}`);
  return {
    name,
    status: 'UP',
    selfLink: linkTo(`${base}/zones/${name}`),
    region: linkTo(`${base}/regions/${name.slice(0, -2)}`),
  };
}

function machineTypes({ params }: Call, zones: string[]): Json[] {
  return zones.flatMap(name =>
    machineTypesIn(name).map(type => ({
      ...type,
      selfLink: linkTo(
        `projects/${params.project}/zones/${name}/machineTypes/${type.name}`,
      ),
    })),
  );
}

function catalogEntry(call: Call): Json {
  const path = `${scopePath(call)}/${call.params.kind}/${call.params.name}`;
  const found = provided(path);
  if (!found) throw notFound(path);
  return found;
}

function subnetPath(call: Call): string {
  return pathOfLink(
    call.cloud.resources.get(
      `${scopePath(call)}/subnetworks/${call.params.name}`,
    ).selfLink,
  );
}

const subnet = `${project}/${scopePatterns.regions}/subnetworks/{name}`;
const inZone = `${project}/${scopePatterns.zones}`;
const fixedRows: RouteRow[] = [
  [
    `GET ${project}`,
    'compute.projects.get',
    ({ cloud, params }) => ({
      name: params.project,
      xpnProjectStatus:
        params.project === gcpWorld.hostProject
          ? 'HOST'
          : 'UNSPECIFIED_XPN_PROJECT_STATUS',
      quotas: quotasOf(cloud, params.project),
    }),
  ],
  [
    `GET ${project}/getXpnHost`,
    'compute.projects.get',
    ({ params }) =>
      params.project === gcpWorld.serviceProject
        ? { name: gcpWorld.hostProject, xpnProjectStatus: 'HOST' }
        : {},
  ],
  [
    `GET ${project}/regions`,
    'compute.regions.list',
    call =>
      listed(
        call,
        Object.keys(regions).map(name => region(call, name)),
      ),
  ],
  [
    `GET ${project}/regions/{name}`,
    'compute.regions.get',
    call => region(call, call.params.name),
  ],
  [
    `GET ${project}/zones`,
    'compute.zones.list',
    call =>
      listed(
        call,
        zoneNames.map(name => zone(call, name)),
      ),
  ],
  [
    `GET ${project}/zones/{name}`,
    'compute.zones.get',
    call => zone(call, call.params.name),
  ],
  [
    `GET ${inZone}/machineTypes`,
    'compute.machineTypes.list',
    call => listed(call, machineTypes(call, [scopePath(call).split('/')[3]])),
  ],
  [
    `GET ${project}/aggregated/machineTypes`,
    'compute.machineTypes.list',
    call => aggregated(call, 'machineTypes', machineTypes(call, zoneNames)),
  ],
  [
    `GET ${inZone}/(?<kind>machineTypes|diskTypes)/{name}`,
    'compute.machineTypes.get',
    catalogEntry,
  ],
  [
    `GET ${subnet}/getIamPolicy`,
    'compute.subnetworks.getIamPolicy',
    call =>
      getPolicy(
        call.cloud,
        subnetPath(call),
        call.query.get('optionsRequestedPolicyVersion'),
      ),
  ],
  [
    `POST ${subnet}/setIamPolicy`,
    'compute.subnetworks.setIamPolicy',
    call => setPolicy(call.cloud, subnetPath(call), call.body.policy),
  ],
  [
    `POST ${subnet}/testIamPermissions`,
    undefined,
    call => {
      const id = projectOf(subnetPath(call));
      const held = valuesAt(call.body, 'permissions').filter(each =>
        call.may(each, id),
      );
      return held.length ? { permissions: held } : {};
    },
  ],
  [
    `POST ${inZone}/instanceGroups/{name}/listInstances`,
    'compute.instanceGroups.list',
    call => {
      const { resources } = call.cloud;
      const members = valuesAt(
        resources.get(`${scopePath(call)}/instanceGroups/${call.params.name}`),
        'members',
      );
      return listed(
        call,
        members.map(instance => ({
          instance,
          status: resources.get(pathOfLink(instance)).status,
        })),
      );
    },
  ],
];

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
    ...fixedRows,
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

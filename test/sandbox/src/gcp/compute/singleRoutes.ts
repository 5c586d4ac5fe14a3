import { projectOf } from '../Cloud';
import { notFound } from '../errors';
import { getPolicy, setPolicy } from '../policies';
import type { Call, RouteRow } from '../routes';
import type { Json } from '../types';
import { gcpWorld } from '../world';
import { machineTypesIn, provided, regions } from './catalog';
import { linkTo, pathOfLink, valuesAt } from './links';
import { quotasOf } from './quotas';
import {
  aggregated,
  listed,
  project,
  scopePath,
  scopePatterns,
  zoneNames,
} from './scopes';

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

/** The routes that do not follow from the table of collections. */
export const singleRows: RouteRow[] = [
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

import type { Access } from './Access';
import { type Cloud, lastPart, newEtag, newId } from './Cloud';
import { alreadyExists, demand, GoogleError, notFound } from './errors';
import {
  accountPath,
  getPolicy,
  isVisible,
  markDeleted,
  setPolicy,
} from './policies';
import { type Call, page, type Route, routesOf } from './routes';
import type { Json } from './types';
import { gcpWorld } from './world';

export const projectNumbers: Record<string, string> = {
  [gcpWorld.serviceProject]: '100000000001',
  [gcpWorld.hostProject]: '100000000002',
};

export function isEnabled(
  { notes }: Cloud,
  project: string,
  service: string,
): boolean {
  return (
    (notes.find(`projects/${project}/services/${service}`)?.enabledAt ??
      Infinity) <= Date.now()
  );
}

function service({ cloud, params: { project } }: Call, name: string): Json {
  const parent = `projects/${projectNumbers[project]}`;
  const state = isEnabled(cloud, project, name) ? 'ENABLED' : 'DISABLED';
  return {
    name: `${parent}/services/${name}`,
    parent,
    config: { name },
    state,
  };
}

function serviceOperation({ notes }: Cloud, id: string): Json {
  const done = notes.get(`operations/${id}`).dueAt <= Date.now();
  return { name: `operations/${id}`, ...(done && { done, response: {} }) };
}

function switchServices(
  { cloud, params, dueAt }: Call,
  names: string[],
  on: boolean,
): Json {
  demand(
    names.length > 0 && names.length <= 20,
    'A request names 1 to 20 services.',
  );
  demand(
    names.every(name => name.endsWith('.googleapis.com')),
    'No such service is known.',
  );
  for (const name of names.filter(
    each => !on || !isEnabled(cloud, params.project, each),
  )) {
    cloud.notes.put(`projects/${params.project}/services/${name}`, {
      name,
      enabledAt: on ? dueAt : undefined,
    });
  }
  const id = `acf.${newId()}`;
  cloud.notes.put(`operations/${id}`, { dueAt });
  return serviceOperation(cloud, id);
}

const services = '/v1/projects/{project}/services';
const serviceUsage = routesOf('serviceusage', [
  [
    `GET ${services}`,
    'serviceusage.services.list',
    call => {
      const state = call.query.get('filter')?.replace('state:', '');
      const all = call.cloud.notes
        .list(`projects/${call.params.project}/services`)
        .map(({ name }) => service(call, name));
      return page(
        call,
        'services',
        all.filter(each => !state || each.state === state),
        50,
        200,
      );
    },
  ],
  [
    `GET ${services}:batchGet`,
    'serviceusage.services.get',
    call => ({
      services: call.query
        .getAll('names')
        .map(name => service(call, lastPart(name))),
    }),
  ],
  [
    `GET ${services}/{name}`,
    'serviceusage.services.get',
    call => service(call, call.params.name),
  ],
  [
    `POST ${services}:batchEnable`,
    'serviceusage.services.enable',
    call => switchServices(call, call.body.serviceIds ?? [], true),
  ],
  [
    `POST ${services}/{name}:enable`,
    'serviceusage.services.enable',
    call => switchServices(call, [call.params.name], true),
  ],
  [
    `POST ${services}/{name}:disable`,
    'serviceusage.services.disable',
    call => switchServices(call, [call.params.name], false),
  ],
  [
    'GET /v1/operations/{id}',
    undefined,
    ({ cloud, params }) => serviceOperation(cloud, params.id),
  ],
]);

const project = '/v[13]/projects/{project}';
const resourceManager = routesOf('cloudresourcemanager', [
  [
    'GET /v3/projects/{project}',
    'resourcemanager.projects.get',
    ({ params }) => ({
      name: `projects/${projectNumbers[params.project]}`,
      projectId: params.project,
      state: 'ACTIVE',
    }),
  ],
  [
    `POST ${project}:getIamPolicy`,
    'resourcemanager.projects.getIamPolicy',
    ({ cloud, params, body }) =>
      getPolicy(
        cloud,
        `projects/${params.project}`,
        body.options?.requestedPolicyVersion,
      ),
  ],
  [
    `POST ${project}:setIamPolicy`,
    'resourcemanager.projects.setIamPolicy',
    ({ cloud, params, body }) =>
      setPolicy(cloud, `projects/${params.project}`, body.policy),
  ],
  [
    `POST ${project}:testIamPermissions`,
    undefined,
    ({ params, body: { permissions = [] }, may }) => {
      demand(
        permissions.length <= 100,
        'At most 100 permissions can be tested at once.',
      );
      const held = permissions.filter((each: string) =>
        may(each, params.project),
      );
      return held.length ? { permissions: held } : {};
    },
  ],
]);

function createAccount({
  cloud,
  params,
  body: { accountId = '', serviceAccount },
  isOwn,
}: Call): Json {
  demand(
    /^[a-z][-a-z0-9]{4,28}[a-z0-9]$/.test(accountId),
    `The account ID "${accountId}" must be 6 to 30 lower-case letters, digits and dashes.`,
  );
  demand(
    (serviceAccount?.displayName ?? '').length <= 100 &&
      (serviceAccount?.description ?? '').length <= 256,
    'The display name or description is too long.',
  );
  const email = `${accountId}@${params.project}.iam.gserviceaccount.com`;
  const name = accountPath(email);
  if (cloud.resources.find(name)) throw alreadyExists(name);
  cloud.notes.put(name, {
    visibleAt: isOwn ? 0 : Date.now() + cloud.accountLagMs,
  });
  return cloud.resources.put(name, {
    ...serviceAccount,
    name,
    email,
    projectId: params.project,
    uniqueId: newId(),
    etag: newEtag(),
  });
}

function account({ cloud, params, need }: Call, verb: string): Json {
  const path = accountPath(params.email);
  const permission = `iam.serviceAccounts.${verb}`;
  const isThere = isVisible(cloud, params.email);
  if (!isThere && params.project === '-') {
    throw new GoogleError(
      403,
      'forbidden',
      `Permission '${permission}' denied on resource (or it may not exist).`,
    );
  }
  need(
    permission,
    params.project === '-' ? path.split('/')[1] : params.project,
  );
  if (!isThere) throw notFound(path);
  return cloud.resources.get(path);
}

const serviceAccounts = '/v1/projects/{project}/serviceAccounts';
const iam = routesOf('iam', [
  [`POST ${serviceAccounts}`, 'iam.serviceAccounts.create', createAccount],
  [
    `GET ${serviceAccounts}`,
    'iam.serviceAccounts.list',
    call => {
      const all = call.cloud.resources.list(
        `projects/${call.params.project}/serviceAccounts`,
      );
      return page(
        call,
        'accounts',
        all.filter(({ email }) => isVisible(call.cloud, email)),
        20,
        100,
      );
    },
  ],
  [`GET ${serviceAccounts}/{email}`, undefined, call => account(call, 'get')],
  [
    `DELETE ${serviceAccounts}/{email}`,
    undefined,
    call => {
      const found = account(call, 'delete');
      call.cloud.resources.remove(found.name);
      markDeleted(call.cloud, found);
      return {};
    },
  ],
]);

/** Service Usage, Resource Manager, IAM and its signing API. */
export function projectRoutes(access: Access): Route[] {
  const credentials = routesOf('iamcredentials', [
    [
      `POST ${serviceAccounts}/{email}:signBlob`,
      undefined,
      call => ({
        keyId: account(call, 'signBlob').uniqueId,
        signedBlob: access
          .sign(Buffer.from(call.body.payload, 'base64'))
          .toString('base64'),
      }),
    ],
  ]);
  return [...serviceUsage, ...resourceManager, ...iam, ...credentials];
}

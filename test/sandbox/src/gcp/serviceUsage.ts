import { type Cloud, lastPart, newId } from './Cloud';
import { demand } from './errors';
import { projectNumbers } from './resourceManager';
import { type Call, page, routesOf } from './routes';
import type { Json } from './types';

export function isEnabled(
  { notes }: Cloud,
  project: string,
  name: string,
): boolean {
  return (
    (notes.find(`projects/${project}/services/${name}`)?.enabledAt ??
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
export const serviceUsageRoutes = routesOf('serviceusage', [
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

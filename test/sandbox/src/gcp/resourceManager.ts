import { demand } from './errors';
import { getPolicy, setPolicy } from './policies';
import { routesOf } from './routes';
import { gcpWorld } from './world';

export const projectNumbers: Record<string, string> = {
  [gcpWorld.serviceProject]: '100000000001',
  [gcpWorld.hostProject]: '100000000002',
};

const project = '/v[13]/projects/{project}';
export const resourceManagerRoutes = routesOf('cloudresourcemanager', [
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

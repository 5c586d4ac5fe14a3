import { chunk } from 'lodash';
import type { Caller } from './Caller';
import { errorFrom } from './errors';
import { libraries } from './libraries';
import { changePolicy, type Policy, type PolicyEdit } from './policy';

const mostPermissionsInTest = 100;

/** HTTP statuses for the gRPC codes that say something other than "refused". */
const statusByCode: Record<number, number> = {
  4: 504,
  7: 403,
  8: 429,
  13: 500,
  14: 503,
};

/** Resource Manager and Service Usage. */
export class Projects {
  constructor(private readonly caller: Caller) {}

  /** Those of `permissions` that the account of `asProject` holds on the whole project. */
  async permissions(
    project: string,
    permissions: string[],
    asProject = project,
  ): Promise<string[]> {
    const { projects } = libraries.resourceManager();
    const resource = `projects/${project}`;
    const answers = await Promise.all(
      chunk(permissions, mostPermissionsInTest).map(some =>
        this.caller.send(
          {
            api: 'cloudresourcemanager',
            project: asProject,
            what: 'test permissions',
            kind: 'read',
          },
          options =>
            projects.testIamPermissions(
              { resource, requestBody: { permissions: some } },
              options,
            ),
        ),
      ),
    );
    return answers.flatMap(answer => answer.permissions ?? []);
  }

  async policy(project: string): Promise<Policy> {
    const { projects } = libraries.resourceManager();
    const what = 'read the IAM policy';
    const requestBody = { options: { requestedPolicyVersion: 3 } };
    return this.caller.send(
      { api: 'cloudresourcemanager', project, what, kind: 'read' },
      options =>
        projects.getIamPolicy(
          { resource: `projects/${project}`, requestBody },
          options,
        ),
    );
  }

  async changePolicy(project: string, edit: PolicyEdit): Promise<void> {
    const { projects } = libraries.resourceManager();
    const what = 'set the IAM policy';
    await changePolicy(this.caller, edit, {
      read: () => this.policy(project),
      write: policy =>
        this.caller.send(
          { api: 'cloudresourcemanager', project, what, kind: 'write' },
          options =>
            projects.setIamPolicy(
              { resource: `projects/${project}`, requestBody: { policy } },
              options,
            ),
        ),
    });
  }

  /** Such as `compute.googleapis.com`. */
  async enabledApis(project: string): Promise<string[]> {
    const { services } = libraries.serviceUsage();
    const params = { parent: `projects/${project}`, filter: 'state:ENABLED' };
    const pages = await this.caller.pages(
      { api: 'serviceusage', project, what: 'list the enabled APIs' },
      (pageToken, options) =>
        services.list({ ...params, pageSize: 200, pageToken }, options),
    );
    return pages
      .flatMap(page => page.services ?? [])
      .flatMap(({ name }) => name?.split('/').at(-1) ?? []);
  }

  /** Takes at most 20. */
  async enableApis(project: string, serviceIds: string[]): Promise<void> {
    const { services, operations } = libraries.serviceUsage();
    const what = `enable ${serviceIds.join(', ')}`;
    const call = { api: 'serviceusage', project, what } as const;
    const started = await this.caller.send(
      { ...call, kind: 'write' },
      options =>
        services.batchEnable(
          { parent: `projects/${project}`, requestBody: { serviceIds } },
          options,
        ),
    );
    const { error } = await this.caller.poll(
      what,
      started,
      ({ done }) => Boolean(done),
      () =>
        this.caller.send({ ...call, kind: 'read' }, options =>
          operations.get({ name: started.name ?? '' }, options),
        ),
    );
    if (!error) return;
    throw errorFrom({
      what: `${what} in project ${project}`,
      code: statusByCode[error.code ?? 0] ?? 400,
      reasons: [],
      message: error.message ?? undefined,
    });
  }
}

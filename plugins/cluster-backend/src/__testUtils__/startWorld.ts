import type { ServiceFactory } from '@backstage/backend-plugin-api';
import {
  createMockDirectory,
  mockCredentials,
  type TestDatabaseId,
} from '@backstage/backend-test-utils';
import type { JsonObject } from '@backstage/types';
import { KubeConfig, KubernetesObjectApi } from '@kubernetes/client-node';
import {
  applyPatch,
  type NewRequest,
  type RequestState,
} from '@slipway/plugin-cluster-common';
import { type GardenOptions, startGarden } from '@slipway/sandbox';
import { merge } from 'lodash';
import { databases } from './databases';
import { eventually } from './eventually';
import { startReplica } from './startReplica';

const folder = createMockDirectory();
const cleanUps: (() => Promise<void>)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) {
    await cleanUp();
  }
});

export function shootSpec(machineType = 'SCS-2V:4:100') {
  const apiVersion = 'openstack.provider.extensions.gardener.cloud/v1alpha1';
  return {
    spec: {
      cloudProfile: { kind: 'CloudProfile', name: 'pluscloudopen-hire' },
      credentialsBindingName: 'my-openstack-secret',
      region: 'RegionOne',
      networking: { type: 'calico', nodes: '10.180.0.0/16' },
      provider: {
        type: 'openstack',
        infrastructureConfig: {
          apiVersion,
          kind: 'InfrastructureConfig',
          floatingPoolName: 'ext01',
          networks: { workers: '10.180.0.0/16' },
        },
        controlPlaneConfig: {
          apiVersion,
          kind: 'ControlPlaneConfig',
          loadBalancerProvider: 'amphora',
        },
        workers: [
          {
            name: 'pool',
            minimum: 1,
            maximum: 2,
            zones: ['nova'],
            machine: { type: machineType },
          },
        ],
      },
    },
  };
}

export function order(overrides: Partial<NewRequest> = {}): NewRequest {
  return {
    operation: 'create',
    target: 'garden',
    name: 'shop',
    spec: shootSpec(),
    ...overrides,
  };
}

export const shop = { target: 'garden', name: 'shop' };

export function ask(
  operation: NewRequest['operation'],
  rest: Partial<NewRequest> = {},
): NewRequest {
  return { operation, ...shop, ...rest };
}

export function poolPatch(fields: object) {
  return { spec: { provider: { workers: [{ name: 'pool', ...fields }] } } };
}

/** A backend, its database and the sandbox's Gardener. The test plays the scaffolder's tasks. */
export async function startWorld(
  databaseId: TestDatabaseId,
  options: {
    garden?: Partial<GardenOptions>;
    cluster?: object;
    services?: ServiceFactory[];
  } = {},
) {
  const knex = await databases.init(databaseId);
  const garden = await startGarden({
    generation: 'v1.107',
    operationMs: 200,
    ...options.garden,
  });
  cleanUps.push(() => garden.stop());
  folder.setContent({ kubeconfig: garden.kubeconfig() });
  const kubeConfig = new KubeConfig();
  kubeConfig.loadFromString(garden.kubeconfig());
  const kubernetes = KubernetesObjectApi.makeApiClient(kubeConfig);

  const memberships: Record<string, string[]> = {
    developer: ['team-a'],
    teammate: ['team-a'],
    'other-developer': ['team-b'],
    'platform-1': ['platform'],
    'platform-2': ['platform'],
  };
  const catalog = {
    getEntities: async () => ({
      items: Object.values(memberships)
        .flat()
        .map(name => ({ kind: 'Group', metadata: { name } })),
    }),
    async getEntityByRef(ref: string) {
      const name = ref.split('/')[1];
      if (ref.startsWith('resource:')) {
        return {
          relations: [
            { type: 'dependencyOf', targetRef: 'component:default/storefront' },
            { type: 'ownedBy', targetRef: 'group:default/team-a' },
          ],
        };
      }
      if (ref.startsWith('group:')) {
        const relations = Object.keys(memberships)
          .filter(user => memberships[user].includes(name))
          .map(user => ({
            type: 'hasMember',
            targetRef: `user:default/${user}`,
          }));
        return relations.length > 0 ? { relations } : undefined;
      }
      return {
        relations: memberships[name]?.map(group => ({
          type: 'memberOf',
          targetRef: `group:default/${group}`,
        })),
      };
    },
  };
  const tasks: {
    id: string;
    templateRef: string;
    values: { requestId: string };
    status: string;
  }[] = [];
  const scaffolder = {
    scaffold: jest.fn(async ({ templateRef, values }) => {
      const id = `task-${tasks.length + 1}`;
      tasks.push({ id, templateRef, values, status: 'processing' });
      return { taskId: id };
    }),
    getTask: async ({ taskId }: { taskId: string }) =>
      tasks.find(task => task.id === taskId),
    getLogs: jest.fn(async (): Promise<object[]> => []),
  };
  const notifications = { send: jest.fn() };

  async function addReplica(cluster = options.cluster) {
    const defaults = {
      approvers: ['group:default/platform'],
      targets: {
        garden: {
          provider: 'gardener',
          kubeconfig: folder.resolve('kubeconfig'),
        },
      },
      timing: { lease: '2s', poll: '30ms' },
    };
    const replica = await startReplica({
      knex,
      catalog,
      scaffolder,
      notifications,
      services: options.services,
      cluster: JSON.parse(
        JSON.stringify(
          merge(defaults, cluster),
          (_, value) => value ?? undefined,
        ),
      ),
    });
    cleanUps.push(replica.stop);
    return replica;
  }

  const world = {
    knex,
    garden,
    kubernetes,
    memberships,
    tasks,
    scaffolder,
    notifications,
    addReplica,
    replica: await addReplica(),

    as: (user: string) => world.replica.as(user),

    replaceKubeconfig: (kubeconfig: string) =>
      folder.addContent({ kubeconfig }),

    async restart(cluster?: object) {
      await world.replica.stop();
      world.replica = await addReplica(cluster);
    },

    fetch: (path: string, body?: string) =>
      fetch(`${world.replica.url}${path}`, {
        method: body === undefined ? 'GET' : 'POST',
        headers: {
          'content-type': 'application/json',
          authorization: mockCredentials.user.header('user:default/developer'),
        },
        body,
      }),

    shootHeader: (name: string) => ({
      apiVersion: 'core.gardener.cloud/v1beta1',
      kind: 'Shoot',
      metadata: { name, namespace: garden.namespace },
    }),

    async shoots(): Promise<any[]> {
      return (
        await kubernetes.list(
          'core.gardener.cloud/v1beta1',
          'Shoot',
          garden.namespace,
        )
      ).items;
    },

    createShoot: (name: string) =>
      kubernetes.create({ ...world.shootHeader(name), ...shootSpec() }),

    /** As somebody would with kubectl. */
    editShoot: (name: string, patch: JsonObject) =>
      eventually(async () =>
        kubernetes.replace(
          applyPatch(
            JSON.parse(
              JSON.stringify(await kubernetes.read(world.shootHeader(name))),
            ),
            patch,
          ),
        ),
      ),

    async auditEvents(actor: string) {
      const entries = (await knex('audit_entries').orderBy('sequence')).map(
        row => JSON.parse(row.text),
      );
      return entries.filter(entry => entry.actor === actor);
    },

    titlesSentTo: (recipient: string): string[] =>
      notifications.send.mock.calls
        .filter(([{ recipients }]) => recipients.entityRef.includes(recipient))
        .map(([{ payload }]) => payload.title),

    async deleteShoot(name: string) {
      await world.editShoot(name, {
        metadata: {
          annotations: { 'confirmation.gardener.cloud/deletion': 'true' },
        },
      });
      await kubernetes.delete(world.shootHeader(name));
    },

    async approved(request = order()) {
      const { id, plan } = await world.as('developer').createRequest(request);
      await world.as('platform-1').approve(id, { digest: plan.digest });
      return id;
    },

    reaches: (id: string, state: RequestState) =>
      eventually(async () => {
        const request = await world.as('developer').getRequest(id);
        expect(request).toMatchObject({ state });
        return request;
      }),

    /** Plays one action of the task launched last, and resolves to how its step ended. */
    runStep: (id: string, stepId: string) =>
      eventually(async () => {
        const task = tasks.findLast(({ values }) => values.requestId === id)!;
        const progress = await world.replica
          .asPlugin('scaffolder')
          .advanceStep(id, stepId, { taskId: task.id });
        expect(progress.state).not.toMatch(/waiting|running/);
        return progress;
      }),

    async runSteps(id: string) {
      const { steps } = (await world.as('developer').getRequest(id)).plan;
      for (const step of steps.some(({ needed }) => needed) ? steps : []) {
        await world.runStep(id, step.id);
      }
    },

    async carryOut(request = order()) {
      const id = await world.approved(request);
      await world.runSteps(id);
      return world.reaches(id, 'succeeded');
    },

    clusterBecomes: (expected: object, name = 'shop') =>
      eventually(async () => {
        const cluster = await world
          .as('developer')
          .getCluster({ target: 'garden', name });
        expect(cluster).toMatchObject(expected);
        return cluster;
      }),
  };
  return world;
}

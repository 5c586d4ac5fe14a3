import { createMockDirectory } from '@backstage/backend-test-utils';
import { startMcp, startOpenStack, startWorkloads } from '@slipway/sandbox';
import { readFileSync } from 'node:fs';
import { databases } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { startWorld } from '../__testUtils__/startWorld';
import { objectionToAccess, objectionToAttaching } from '../inventory/rights';

const ref = { target: 'mcp', name: 'sample' };
const folder = createMockDirectory();
const standIns: { stop(): Promise<void> }[] = [];

afterAll(() => Promise.all(standIns.map(standIn => standIn.stop())));

async function startSite() {
  const workloads = await startWorkloads();
  const cloud = await startOpenStack({ buildMs: 0, pageSize: 100 });
  const { servers, authUrl, project, users, ids } = cloud;
  const mcp = await startMcp({
    folder: folder.path,
    clusters: [ref.name],
    servers,
    workloads,
  });
  standIns.push(workloads, cloud, mcp.git);
  const signIn = ({ username, password }) => ({
    authUrl,
    username,
    password,
    projectId: project.id,
  });
  const pool = (name: string, count: number, ...roles: string[]) => ({
    name,
    count,
    roles,
    flavor: 'm1.medium',
    image: 'ubuntu-16.04',
  });
  return {
    pipeline: mcp.pipeline,
    target: {
      provider: 'mirantis',
      openstack: signIn(users.slipway),
      clusterCredentials: signIn(users.plain),
      git: mcp.git.configOf('model'),
      gpgPublicKeyFile: mcp.publicKeyFile,
      allow: { servers: ['127.0.0.1'] },
    },
    spec: {
      machines: {
        subnet: ids.subnet,
        floatingNetwork: ids.externalNetwork,
        pools: [
          pool('salt', 1, 'salt-master'),
          pool('control', 3, 'controlplane', 'etcd'),
          pool('compute', 2, 'worker'),
        ],
      },
    },
  };
}

it.each([
  { name: 'that Slipway built', isForeign: false, can: ['download'] },
  { name: 'that others built', isForeign: true, can: ['attach'] },
])('the owner of a cluster $name can only $can', ({ isForeign, can }) => {
  const row = {
    cluster_id: 'id',
    external_id: 'id',
    owner: 'team',
    spec: '{}',
    status: '{}',
    revision: JSON.stringify({ isForeign }),
  } as never;
  const caller = { groups: ['team'] } as never;
  const connection = {
    kubeconfig: jest.fn(),
    acceptKubeconfig: jest.fn(),
    isBuiltByOthers: ({ revision }) => revision.isForeign,
  } as never;
  const objections = {
    download: objectionToAccess(row, caller, { connection } as never),
    attach: objectionToAttaching(row, caller, connection),
  };
  expect(Object.keys(objections).filter(key => !objections[key])).toEqual(can);
});

describe.each(databases.eachSupportedId())(
  'a cluster that another tool deploys, on %s',
  databaseId => {
    it("waits past its deadline for an owner's kubeconfig, which is kept encrypted", async () => {
      const { pipeline, target, spec } = await startSite();
      const world = await startWorld(databaseId, {
        cluster: { targets: { garden: null, mcp: target } },
      });
      const id = await world.approved({ operation: 'create', ...ref, spec });
      await world.runSteps(id);
      await eventually(async () =>
        expect(world.titlesSentTo('group:default/team-a')).toEqual([
          'Your move: create mcp/sample',
        ]),
      );
      await world.knex('runs').update({ due_at: 0 });
      await pipeline.run();
      const kubeconfig = readFileSync(
        pipeline.kubeconfigFileOf(ref.name),
        'utf8',
      );
      const attach = (user: string, text = kubeconfig) =>
        world.as(user).attachKubeconfig(ref, text);

      await expect(attach('other-developer')).rejects.toMatchObject({
        statusCode: 403,
      });
      await expect(
        attach(
          'developer',
          kubeconfig.replace('127.0.0.1', 'elsewhere.invalid'),
        ),
      ).rejects.toMatchObject({ statusCode: 400 });
      expect((await world.reaches(id, 'converging')).message).toMatch(
        /attach its kubeconfig/,
      );

      const { server } = await attach('teammate');
      await world.reaches(id, 'succeeded');
      expect(await world.auditEvents('user:default/teammate')).toMatchObject([
        {
          event: 'cluster.kubeconfig-attached',
          message: expect.stringContaining(server),
        },
      ]);
      const stored = JSON.stringify(await world.knex('secrets'));
      expect([
        stored.includes('attached-kubeconfig'),
        stored.includes(server),
      ]).toEqual([true, false]);
    });
  },
);

import {
  type OpenStack,
  startOpenStack,
  startRke,
  startWorkloads,
} from '@slipway/sandbox';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  converge,
  listClusters,
  planIntent,
  runSteps,
} from '../../shared/__testUtils__/drive';
import { memoryRecords } from '../../shared/__testUtils__/memoryRecords';
import { stateFileSecret } from '../../records';
import { rkeProvider } from '..';

export const allRoles = ['controlplane', 'etcd', 'worker'];

/** A project, with stand-ins for rke and for the clusters that it builds. */
export async function startSite(
  startCloud: () => Promise<OpenStack> = () =>
    startOpenStack({ buildMs: 0, pageSize: 100 }),
) {
  const folder = await mkdtemp(join(tmpdir(), 'slipway-rke-'));
  const [cloud, workloads] = await Promise.all([
    startCloud(),
    startWorkloads({}),
  ]);
  const rke = await startRke({ servers: cloud.servers, workloads, folder });
  const signIn = ({ username, password }: typeof cloud.users.slipway) => ({
    authUrl: cloud.authUrl,
    projectId: cloud.project.id,
    userDomainId: 'default',
    username,
    password,
  });
  const config = {
    openstack: {
      ...signIn(cloud.users.slipway),
      sshFrom: ['192.0.2.0/24'],
      apiFrom: ['192.0.2.0/24'],
    },
    clusterCredentials: signIn(cloud.users.clusters),
    binary: rke.binary,
    ssh: {
      user: 'ubuntu',
      keyFile: rke.keyFile,
      keyPair: 'slipway',
      waitSeconds: 0,
    },
  };
  const pool = (name: string, roles: string[], count = 1) => ({
    name,
    count,
    roles,
    flavor: 'm1.medium',
    image: 'ubuntu-22.04',
  });
  return {
    cloud,
    workloads,
    rke,
    config,
    pool,
    specOf: (machines: object, more: object = {}) => ({
      machines: { subnet: cloud.ids.subnet, ...machines },
      ...more,
    }),
    async stop() {
      await Promise.all([rke.stop(), cloud.stop(), workloads.stop()]);
      await rm(folder, { recursive: true });
    },
  };
}

export type TestSite = Awaited<ReturnType<typeof startSite>>;

/** Plays the core for one target, with records of its own. */
export function driverOf(config: object, allowedServers = ['127.0.0.1']) {
  const records = memoryRecords();
  const connection = rkeProvider.connect(
    rkeProvider.configSchema.parse(config),
    { readOnly: false, allowedServers, records },
  );
  const plan = ({ stateFile, ...intent }: any) =>
    planIntent(
      connection,
      intent,
      { id: records.clusters.get(intent.name)?.id },
      stateFile,
    );
  async function begin(intent: any) {
    const planned = await plan(intent);
    expect(planned.findings.filter(it => it.severity === 'error')).toEqual([]);
    const context = records.begin(planned);
    if (intent.stateFile) {
      await context.secrets.set(stateFileSecret, intent.stateFile);
    }
    return context;
  }
  async function finish(context: Awaited<ReturnType<typeof begin>>) {
    const { operation } = context.plan.intent;
    const steps = rkeProvider.declaration.operations[operation]!;
    const results = await runSteps(
      connection,
      steps.map(({ id }) => id),
      context,
    );
    context.cluster.spec = connection.approvedSpec({
      plan: context.plan,
      results,
      previous: context.cluster.spec,
    });
    if (operation !== 'delete') {
      await converge(connection, context.plan, results);
    }
    return context;
  }
  return {
    connection,
    plan,
    begin,
    finish,
    carryOut: async (intent: any) => finish(await begin(intent)),
    errorsOf: async (intent: any) =>
      (await plan(intent)).findings.filter(it => it.severity === 'error'),
    statusOf: async (name: string) =>
      (await listClusters(connection)).find(it => it.name === name)?.status,
  };
}

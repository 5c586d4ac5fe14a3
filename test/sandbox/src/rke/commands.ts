import { randomBytes } from 'node:crypto';
import { parseArgs } from 'node:util';
import type { Servers, ServerSummary } from '../openstack/types';
import type { WorkloadClusters } from '../workload/types';
import {
  type ClusterFile,
  type Host,
  readClusterFile,
  versions,
} from './clusterFile';
import { nodeOf } from './nodes';
import { type FullState, stateOf, workloadOf } from './state';

export interface RkeFaults {
  /** The names of servers that refuse SSH. */
  unreachable?: string[];
  /** `rke up` ends with this once the control plane is deployed. */
  failWith?: string;
}

export interface World {
  servers: Servers;
  workloads: WorkloadClusters;
  faults: RkeFaults;
  /** By server id, the workload whose certificates it holds. */
  joined: Map<string, string>;
}

/** One run of the program, and its folder. */
export interface Run {
  args: string[];
  files: Record<string, string | undefined>;
  print(line: string): void;
  /** Takes a while, and throws once the program has been stopped. */
  log(message: string, level?: string): Promise<void>;
  write(name: string, content: string): void;
  remove(name: string): void;
}

interface Reached {
  host: Host;
  server: ServerSummary;
}

const stateFile = 'cluster.rkestate';
const kubeconfigFile = 'kube_config_cluster.yml';

export async function runCommand(world: World, run: Run): Promise<void> {
  const flag = { type: 'boolean' } as const;
  const { positionals, values } = parseArgs({
    args: run.args,
    allowPositionals: true,
    options: {
      config: { type: 'string', default: 'cluster.yml' },
      init: flag,
      force: flag,
      all: flag,
      'list-version': flag,
      'ignore-docker-version': flag,
    },
  });
  const [command] = positionals;
  if (command === 'config' && values['list-version']) {
    (values.all ? versions : versions.slice(-1)).forEach(run.print);
    return;
  }
  await run.log('This is a stand-in for rke. It builds no real cluster.');
  const file = readClusterFile(run.files[values.config]);
  const state: FullState = JSON.parse(run.files[stateFile] ?? '{}');
  if (command === 'up') await up(world, run, file, state, values.init);
  else if (command !== 'remove')
    throw new Error(`No help topic for ${command}`);
  else if (values.force) await remove(world, run, file, state);
  else throw new Error('EOF');
}

async function up(
  world: World,
  run: Run,
  file: ClusterFile,
  { currentState, desiredState: earlier }: FullState,
  initOnly?: boolean,
): Promise<void> {
  const save = (state: FullState): void =>
    run.write(stateFile, JSON.stringify(state, null, 2));
  await run.log('Initiating Kubernetes cluster');
  const name =
    workloadOf({ desiredState: earlier }) ??
    `rke-${randomBytes(6).toString('hex')}`;
  const cluster = await world.workloads.ensure(name);
  const desiredState = stateOf(file, cluster);
  save({ desiredState, currentState: currentState ?? {} });
  if (initOnly) return;

  await run.log('Building Kubernetes cluster');
  const reached = await tunnel(world, run, file);
  if (reached.some(it => (world.joined.get(it.server.id) ?? name) !== name)) {
    throw new Error(
      '[etcd] Failed to bring up Etcd Plane: etcd cluster is unhealthy: remote error: tls: bad certificate',
    );
  }
  run.write(kubeconfigFile, cluster.certificateKubeconfig);
  await run.log('[controlplane] Successfully started Controller Plane..');
  const hosts = reached.map(({ host }) => host);
  save({
    desiredState,
    currentState: stateOf({ ...file, nodes: hosts }, cluster),
  });
  if (world.faults.failWith) throw new Error(world.faults.failWith);

  await run.log('[worker] Building up Worker Plane..');
  const nodes = reached.map(({ host, server }) => nodeOf(file, host, server));
  await world.workloads.setNodes(name, nodes);
  leave(world, name);
  reached.forEach(({ server }) => world.joined.set(server.id, name));
  const lost = nodes.find((it, at) => it.name !== hosts[at].hostname_override);
  if (lost) throw new Error(`[ "${lost.address}" not found]`);
  const skipped = file.nodes.filter(host => !hosts.includes(host));
  if (skipped.length > 0) {
    throw new Error(
      `Provisioning incomplete, host(s) [${skipped.map(host => host.address)}] skipped because they could not be contacted`,
    );
  }
  await run.log('Finished building Kubernetes cluster successfully');
}

async function remove(
  world: World,
  run: Run,
  file: ClusterFile,
  state: FullState,
): Promise<void> {
  await run.log('Tearing down Kubernetes cluster');
  await tunnel(world, run, file);
  const name = workloadOf(state);
  if (name) {
    await world.workloads.remove(name);
    leave(world, name);
  }
  run.remove(kubeconfigFile);
  run.remove(stateFile);
  await run.log('Cluster removed successfully');
}

function leave({ joined }: World, name: string): void {
  for (const [id, workload] of joined) {
    if (workload === name) joined.delete(id);
  }
}

async function tunnel(
  { servers, faults }: World,
  run: Run,
  file: ClusterFile,
): Promise<Reached[]> {
  const hasKey = run.files[file.ssh_key_path]?.includes('PRIVATE KEY');
  const answering = (hasKey ? await servers.list() : []).filter(
    ({ name, status }) =>
      status === 'ACTIVE' && !faults.unreachable?.includes(name),
  );
  const reached: Reached[] = [];
  for (const host of file.nodes) {
    const server = answering.find(each =>
      [...each.fixedAddresses, ...each.floatingAddresses].includes(
        host.address,
      ),
    );
    if (server) {
      reached.push({ host, server });
    } else {
      const message = `Failed to set up SSH tunneling for host [${host.address}]`;
      await run.log(message, 'warning');
    }
  }
  const isEtcd = (host: Host): boolean => host.role.includes('etcd');
  if (!reached.some(({ host }) => isEtcd(host))) {
    const failed = file.nodes.filter(isEtcd).map(host => host.address);
    throw new Error(
      `Cluster must have at least one etcd plane host: failed to connect to the following etcd host(s) [${failed.join(' ')}]`,
    );
  }
  return reached;
}

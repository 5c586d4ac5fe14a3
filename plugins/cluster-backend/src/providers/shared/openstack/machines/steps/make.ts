import { ConflictError } from '@backstage/errors';
import type { MachinePool } from '@slipway/plugin-cluster-common/internal';
import type {
  OpenStackClient,
  Port,
  Server,
} from '../../../../../connectors/openstack';
import type { StepContext } from '../../../../provider';
import { Holdings, type Machine } from '../Holdings';
import { instancesOf, type Layout } from '../layout';
import { type Catalog, resolvePool } from '../plan/pools';
import {
  descriptionFor,
  failedToBuild,
  isMadeFor,
  ledgerKinds,
  metadataFor,
  type Owner,
} from '../tags';
import { deleteServers } from './remove';
import { ensureSecurityGroup, subnetOf } from './securityGroup';
import { waitForServers } from './waitForServers';

interface Boot {
  /** A key pair of Slipway's OpenStack user. */
  keyName?: string;
  /** For cloud-init. Anything on the server can read it. */
  userData?: string;
}

interface Work {
  cloud: OpenStackClient;
  step: StepContext;
  layout: Layout;
  holdings: Holdings;
}

/** From these, a server becomes ACTIVE by itself. */
const passing = ['BUILD', 'REBUILD', 'REBOOT', 'HARD_REBOOT', 'MIGRATING'];

/** Makes what is missing. Resolves to every machine, existing ones too, once all are ACTIVE. */
export async function makeMachines(
  cloud: OpenStackClient,
  step: StepContext,
  layout: Layout,
  boot: Boot,
): Promise<(Machine & { address: string })[]> {
  const owner = async (): Promise<Owner> => ({
    id: step.clusterId,
    made: await step.readLedger(),
  });
  const before = await owner();
  const failed = (await cloud.nova.servers()).filter(
    server => failedToBuild(server) && isMadeFor(before, server),
  );
  await deleteServers(cloud, step, failed);

  const holdings = await Holdings.read(cloud);
  const { found, missing } = holdings.match(before, layout);
  for (const { name, pool } of missing) {
    if (!pool) throw new ConflictError(`The server ${name} is gone.`);
    if (holdings.servers.some(server => server.name === name)) {
      throw new ConflictError(
        `The project has a server called ${name} already, which Slipway did not make for this cluster. Rename it, then try again.`,
      );
    }
  }
  const ids = new Map(found.map(({ name, id }) => [name, id]));
  await makePools({ cloud, step, layout, holdings }, ids, boot);

  const wanted = new Set(ids.values());
  await waitForServers(cloud, step, 'ACTIVE', servers =>
    stillStarting(servers.filter(({ id }) => wanted.has(id))),
  );
  const made = (await Holdings.read(cloud)).match(await owner(), layout);
  if (made.missing.length > 0) {
    throw new ConflictError(`The server ${made.missing[0].name} is gone.`);
  }
  return made.found.map(({ address, ...machine }) => {
    if (address) return { ...machine, address };
    throw new ConflictError(
      `The server ${machine.name} has no address on the subnet ${layout.machines.subnet}.`,
    );
  });
}

/** Adds each new server to `ids`, by its name. */
async function makePools(
  work: Work,
  ids: Map<string, string>,
  boot: Boot,
): Promise<void> {
  const { cloud, step, layout, holdings } = work;
  const instances = instancesOf(layout).flatMap(({ name, pool }) =>
    pool ? [{ name, pool }] : [],
  );
  if (instances.length === 0) return;
  const [subnet, flavors, images] = await Promise.all([
    subnetOf(cloud, layout),
    cloud.nova.flavors(),
    cloud.glance.images(),
  ]);
  const group = await ensureSecurityGroup(cloud, step, layout);

  for (const { name, pool } of instances) {
    const description = descriptionFor(step.clusterId, name);
    let id = ids.get(name);
    let port =
      (id ? holdings.portOf(id, subnet.id) : undefined) ??
      holdings.ports.find(each => each.description === description);
    if (!port && !id) {
      await step.log(`Making a port for ${name}.`);
      port = await cloud.neutron.createPort({
        name,
        description,
        network_id: subnet.network_id,
        fixed_ips: [{ subnet_id: subnet.id }],
        security_groups: [group.id],
      });
    }
    if (port?.description === description) {
      await step.record({ kind: ledgerKinds.port, id: port.id });
    }
    if (port && !id) {
      const parts = partsOf(pool, { flavors, images });
      await step.log(`Making the server ${name}.`);
      id = await cloud.nova.createServer({
        ...boot,
        ...parts,
        name,
        portId: port.id,
        metadata: metadataFor(step.clusterId, name),
        zone: pool.zone,
        volumeGiB: pool.diskGiB,
      });
      ids.set(name, id);
    }
    if (id) await step.record({ kind: ledgerKinds.server, id });
    if (port) await ensureFloatingIp(work, name, port);
  }
}

function partsOf(
  pool: MachinePool,
  catalog: Catalog,
): { flavorId: string; imageId: string } {
  const { flavor, image, findings } = resolvePool(pool, '', catalog);
  if (flavor && image) return { flavorId: flavor.id, imageId: image.id };
  throw new ConflictError(findings[0].message);
}

async function ensureFloatingIp(
  { cloud: { neutron }, step, layout, holdings }: Work,
  name: string,
  port: Port,
): Promise<void> {
  const { floatingNetwork } = layout.machines;
  if (!floatingNetwork) return;
  const description = descriptionFor(step.clusterId, name);
  let floatingIp = holdings.floatingIpOf(port);
  if (!floatingIp) {
    const loose = holdings.floatingIps.find(
      each => each.description === description && !each.port_id,
    );
    await step.log(`Giving ${name} a floating IP.`);
    floatingIp = loose
      ? await neutron.attachFloatingIp(loose.id, port.id)
      : await neutron.createFloatingIp({
          description,
          floating_network_id: floatingNetwork,
          port_id: port.id,
        });
  }
  // One that somebody else attached serves as well, and stays theirs.
  if (floatingIp.description === description) {
    await step.record({ kind: ledgerKinds.floatingIp, id: floatingIp.id });
  }
}

function stillStarting(servers: Server[]): Server[] {
  const pending = servers.filter(({ status }) => status !== 'ACTIVE');
  const stuck = pending.find(({ status }) => !passing.includes(status));
  if (!stuck) return pending;
  const fault = stuck.fault ? ` Nova says: ${stuck.fault.message}` : '';
  throw new ConflictError(
    `The server ${stuck.name} is ${stuck.status}, not ACTIVE.${fault}`,
  );
}

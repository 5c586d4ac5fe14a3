import { ConflictError } from '@backstage/errors';
import {
  isRefusal,
  type OpenStackClient,
  type Server,
} from '../../../../../connectors/openstack';
import type { StepContext } from '../../../../provider';
import { Holdings } from '../Holdings';
import { instancesOf, type Layout } from '../layout';
import {
  descriptionFor,
  isInLedger,
  isMadeFor,
  isTagged,
  ledgerKinds,
} from '../tags';
import { ownGroups, removeSurplusRules } from './securityGroup';
import { waitForServers } from './waitForServers';

type Chooser = (
  kind: string,
  item: { id: string; description: string },
) => boolean;

/** Removes what Slipway made for instances that the layout no longer has. */
export async function removeSurplusMachines(
  cloud: OpenStackClient,
  step: StepContext,
  layout: Layout,
): Promise<void> {
  const owner = { id: step.clusterId, made: await step.readLedger() };
  const { surplus } = (await Holdings.read(cloud)).match(owner, layout);
  await deleteServers(cloud, step, surplus);

  const wanted = new Set(
    instancesOf(layout).map(({ name }) => descriptionFor(owner.id, name)),
  );
  await deleteAddresses(
    cloud,
    step,
    (_, item) => isTagged(item, owner.id) && !wanted.has(item.description),
  );
  await removeSurplusRules(cloud, step, layout);
}

/** Removes all that has the cluster's tag or is in its ledger, and nothing else. */
export async function removeAllMachines(
  cloud: OpenStackClient,
  step: StepContext,
): Promise<void> {
  const owner = { id: step.clusterId, made: await step.readLedger() };
  const servers = await cloud.nova.servers();
  await deleteServers(
    cloud,
    step,
    servers.filter(server => isMadeFor(owner, server)),
  );
  await deleteAddresses(
    cloud,
    step,
    (kind, item) =>
      isTagged(item, owner.id) || isInLedger(owner.made, kind, item.id),
  );
  for (const { id, name } of await ownGroups(cloud, step)) {
    await step.log(`Deleting the security group ${name}.`);
    try {
      await cloud.neutron.delete('security-groups', id);
    } catch (failure) {
      if (!isRefusal(failure, 409)) throw failure;
      await step.log(`The security group ${name} stays, since others use it.`);
    }
  }

  const kinds: string[] = Object.values(ledgerKinds);
  for (const entry of await step.readLedger()) {
    if (kinds.includes(entry.kind)) await step.forget(entry);
  }
}

/** Resolves once they are gone, which frees their ports and their quota. */
export async function deleteServers(
  cloud: OpenStackClient,
  step: StepContext,
  servers: Server[],
): Promise<void> {
  if (servers.length === 0) return;
  for (const { id, name } of servers) {
    await step.log(`Deleting the server ${name}.`);
    await cloud.nova.deleteServer(id);
  }
  const statusBefore = new Map(servers.map(({ id, status }) => [id, status]));
  await waitForServers(cloud, step, 'deleted', latest => {
    const left = latest.filter(({ id }) => statusBefore.has(id));
    const failed = left.find(
      ({ id, status }) =>
        status === 'ERROR' && statusBefore.get(id) === 'ACTIVE',
    );
    if (!failed) return left;
    throw new ConflictError(
      `Nova could not delete the server ${failed.name}: ${failed.fault?.message ?? 'it gives no cause.'}`,
    );
  });
  for (const { id } of servers) {
    await step.forget({ kind: ledgerKinds.server, id });
  }
}

/** Floating IPs, then ports. One that somebody has moved to another server stays with that. */
async function deleteAddresses(
  cloud: OpenStackClient,
  step: StepContext,
  isChosen: Chooser,
): Promise<void> {
  const { servers, ports, floatingIps } = await Holdings.read(cloud);
  const running = new Set(servers.map(({ id }) => id));
  const chosen = ports.filter(port => isChosen(ledgerKinds.port, port));
  const free = new Set(
    chosen.filter(port => !running.has(port.device_id)).map(({ id }) => id),
  );

  for (const floatingIp of floatingIps) {
    if (!isChosen(ledgerKinds.floatingIp, floatingIp)) continue;
    const { id, port_id, floating_ip_address: address } = floatingIp;
    if (port_id && !free.has(port_id)) {
      await step.log(`The floating IP ${address} stays, since others use it.`);
    } else {
      await step.log(`Releasing the floating IP ${address}.`);
      await cloud.neutron.delete('floatingips', id);
    }
    await step.forget({ kind: ledgerKinds.floatingIp, id });
  }
  for (const { id, name } of chosen) {
    if (free.has(id)) {
      await step.log(`Deleting the port ${name}.`);
      await cloud.neutron.delete('ports', id);
    } else {
      await step.log(`The port ${name} stays, since another server uses it.`);
    }
    await step.forget({ kind: ledgerKinds.port, id });
  }
}

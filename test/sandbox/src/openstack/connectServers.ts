import { setTimeout as sleep } from 'node:timers/promises';
import { flavors, images } from './seed';
import { ignoreMissing, Session } from './Session';
import type { Access, NewServer, Servers, ServerSummary } from './types';

interface Server extends Pick<
  ServerSummary,
  'id' | 'name' | 'status' | 'tags' | 'metadata'
> {
  flavor: { original_name: string };
  addresses: Record<string, { addr: string; 'OS-EXT-IPS:type': string }[]>;
}

const pollMs = 25;

function summarize(server: Server): ServerSummary {
  const { id, name, status, tags, metadata } = server;
  const addresses = (type: string): string[] =>
    Object.values(server.addresses)
      .flat()
      .filter(address => address['OS-EXT-IPS:type'] === type)
      .map(({ addr }) => addr);
  return {
    id,
    name,
    status,
    flavor: server.flavor.original_name,
    fixedAddresses: addresses('fixed'),
    floatingAddresses: addresses('floating'),
    tags,
    metadata,
  };
}

function idOf(items: { id: string; name: string }[], wanted: string): string {
  return items.find(({ name }) => name === wanted)?.id ?? wanted;
}

/** Reaches the project's servers through the API, so it works from any process. */
export function connectServers(access: Access): Servers {
  const session = new Session(access);
  const read = (id: string): Promise<{ server: Server }> =>
    session.call('compute', 'GET', `/servers/${id}`);

  return {
    async list(): Promise<ServerSummary[]> {
      const servers = await session.list<Server>(
        'compute',
        '/servers/detail',
        'servers',
      );
      return servers.map(summarize);
    },

    async create({
      name,
      flavor = 'm1.medium',
      image = 'ubuntu-22.04',
      network = 'nodes',
      metadata,
    }: NewServer): Promise<ServerSummary> {
      const networks = await session.list<{ id: string; name: string }>(
        'network',
        '/v2.0/networks',
        'networks',
      );
      const made = await session.call<{ server: { id: string } }>(
        'compute',
        'POST',
        '/servers',
        {
          server: {
            name,
            metadata,
            flavorRef: idOf(flavors, flavor),
            imageRef: idOf(images, image),
            networks: [{ uuid: idOf(networks, network) }],
          },
        },
      );
      for (;;) {
        await sleep(pollMs);
        const { server } = await read(made.server.id);
        if (server.status !== 'BUILD') return summarize(server);
      }
    },

    async remove(id: string): Promise<void> {
      await session
        .call('compute', 'DELETE', `/servers/${id}`)
        .catch(ignoreMissing);
      // The plain list asks nothing of Neutron, which is slow when it is real.
      const list = (): Promise<Server[]> =>
        session.list('compute', '/servers', 'servers');
      while ((await list()).some(server => server.id === id))
        await sleep(pollMs);
    },
  };
}

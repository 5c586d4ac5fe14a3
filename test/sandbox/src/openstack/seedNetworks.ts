import { quotas } from './seed';
import { Session, type Login } from './Session';
import type { Access, SeededIds } from './types';

async function create(
  session: Session,
  kind: string,
  fields: object,
): Promise<string> {
  const answer = await session.call<Record<string, { id: string }>>(
    'network',
    'POST',
    `/v2.0/${kind}s`,
    { [kind]: fields },
  );
  return answer[kind].id;
}

async function createNetwork(
  session: Session,
  name: string,
  cidr: string,
  fields: object = {},
): Promise<[network: string, subnet: string]> {
  const network = await create(session, 'network', { name, ...fields });
  const subnet = await create(session, 'subnet', {
    name: `${name}-subnet`,
    network_id: network,
    ip_version: 4,
    cidr,
  });
  return [network, subnet];
}

/** All projects share it. */
async function ensureExternalNetwork(admin: Session): Promise<string> {
  const [found] = await admin.list<{ id: string }>(
    'network',
    '/v2.0/networks?name=public',
    'networks',
  );
  if (found) return found.id;
  const [made] = await createNetwork(admin, 'public', '198.18.0.0/22', {
    'router:external': true,
  });
  return made;
}

/** Lays out a new project's networks and quotas in Neutron, real or not. */
export async function seedNetworks(
  access: Access,
  adminAccess: Login,
): Promise<SeededIds> {
  const [member, admin] = [new Session(access), new Session(adminAccess)];
  await admin.call('network', 'PUT', `/v2.0/quotas/${access.projectId}`, {
    quota: quotas.network,
  });
  const externalNetwork = await ensureExternalNetwork(admin);
  const [network, subnet] = await createNetwork(
    member,
    'nodes',
    '10.20.0.0/22',
  );
  const [isolatedNetwork, isolatedSubnet] = await createNetwork(
    member,
    'isolated',
    '10.30.0.0/24',
  );
  const router = await create(member, 'router', {
    name: 'gateway',
    external_gateway_info: { network_id: externalNetwork },
  });
  await member.call(
    'network',
    'PUT',
    `/v2.0/routers/${router}/add_router_interface`,
    { subnet_id: subnet },
  );
  return {
    network,
    subnet,
    isolatedNetwork,
    isolatedSubnet,
    externalNetwork,
    router,
  };
}

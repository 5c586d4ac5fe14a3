import { Router, type Request } from 'express';
import { z } from 'zod';
import { timestamp } from '../../kubernetes/objects';
import {
  handle,
  pageOf,
  passesTagFilters,
  Refusal,
  urlOf,
  type Caller,
} from '../http';
import { readBootRequest, tagsSchema } from './bootRequest';
import type { Compute, Server } from './Compute';
import type { KeyPairs } from './KeyPairs';
import { minorOf } from './microversion';
import type { Addresses, Ports } from './Ports';

const vmStates = { BUILD: 'building', ACTIVE: 'active', ERROR: 'error' };

function describe(server: Server, addresses: Addresses, minor: number): object {
  const { id: flavorId, name: flavorName, ...size } = server.flavor;
  const { status } = server;
  const created = timestamp(server.createdAt);
  const task = status === 'BUILD' ? 'spawning' : null;
  return {
    id: server.id,
    name: server.name,
    status,
    tenant_id: server.projectId,
    user_id: server.userId,
    created,
    updated: created,
    metadata: server.metadata ?? {},
    key_name: server.key_name ?? null,
    image: server.block_device_mapping_v2 ? '' : { id: server.imageRef },
    flavor:
      minor >= 47
        ? { original_name: flavorName, ...size, ephemeral: 0, swap: 0 }
        : { id: flavorId },
    addresses: status === 'ACTIVE' ? addresses : {},
    'OS-SRV-USG:launched_at':
      status === 'ACTIVE' ? created.replace('Z', '.000000') : null,
    'OS-EXT-AZ:availability_zone': server.zone,
    'OS-EXT-STS:vm_state': vmStates[status],
    'OS-EXT-STS:task_state': server.deleting ? 'deleting' : task,
    ...(minor >= 19 && { description: server.description ?? null }),
    ...(minor >= 26 && { tags: server.tags ?? [] }),
    ...(status === 'ERROR' && {
      fault: { code: 500, created, message: 'No valid host was found. ' },
    }),
  };
}

function namePattern(source: string): RegExp {
  try {
    // Under MySQL's usual collation, the database ignores case.
    return new RegExp(source, 'i');
  } catch {
    throw new Refusal(
      400,
      `Invalid input for query parameters name. Value: ${source}. '${source}' is not a 'regex'`,
    );
  }
}

export function serversRouter(
  parts: { compute: Compute; ports: Ports; keyPairs: KeyPairs },
  pageSize: number,
): Router {
  const { compute, ports, keyPairs } = parts;

  function list(
    request: Request,
    caller: Caller,
    view: (server: Server) => object,
  ): object {
    const query = urlOf(request).searchParams;
    const name = namePattern(query.get('name') ?? '');
    const status = query.get('status')?.toUpperCase();
    // Before 2.26 the filters on tags are unknown, and unknown filters are ignored.
    const knowsTags = minorOf(request) >= 26;
    const { page, next } = pageOf(
      request,
      compute
        .list(caller)
        .filter(
          server =>
            name.test(server.name) &&
            (!status || status === server.status) &&
            (!knowsTags || passesTagFilters(query, server.tags ?? [])),
        ),
      pageSize,
      marker => new Refusal(400, `marker [${marker}] not found`),
    );
    return {
      servers: page.map(view),
      servers_links: next && [{ rel: 'next', href: next }],
    };
  }

  return Router()
    .get(
      '/',
      handle((request, response, caller) =>
        response.json(list(request, caller, ({ id, name }) => ({ id, name }))),
      ),
    )
    .get(
      '/detail',
      handle(async (request, response, caller) => {
        const addressesOf = await ports.addresses();
        response.json(
          list(request, caller, server =>
            describe(server, addressesOf(server.id), minorOf(request)),
          ),
        );
      }),
    )
    .post(
      '/',
      handle(async (request, response, caller) => {
        const boot = readBootRequest(request.body, minorOf(request));
        if (boot.key_name && !keyPairs.has(boot.key_name, caller))
          throw new Refusal(400, 'Invalid key_name provided.');
        const id = await compute.boot(boot, caller);
        response.status(202).json({ server: { id } });
      }),
    )
    .get(
      '/:id',
      handle(async (request, response, caller) => {
        const server = compute.get(request.params.id, caller);
        const addresses =
          server.status === 'ACTIVE'
            ? (await ports.addresses(server.id))(server.id)
            : {};
        response.json({
          server: describe(server, addresses, minorOf(request)),
        });
      }),
    )
    .delete(
      '/:id',
      handle(({ params }, response, caller) => {
        compute.delete(params.id, caller);
        response.status(204).end();
      }),
    )
    .put(
      '/:id/tags',
      handle((request, response, caller) => {
        if (minorOf(request) < 26)
          throw new Refusal(404, 'The resource could not be found.');
        const { tags } = z.object({ tags: tagsSchema }).parse(request.body);
        const { id, status } = compute.get(request.params.id, caller);
        if (status !== 'ACTIVE')
          throw new Refusal(
            409,
            `Cannot 'update tags' instance ${id} while it is in vm_state ${vmStates[status]}`,
          );
        compute.change(id, { tags });
        response.json({ tags });
      }),
    );
}

import express, { Router } from 'express';
import { z } from 'zod';
import {
  answerErrors,
  handle,
  originOf,
  Refusal,
  requireToken,
  type Validate,
} from '../http';
import type { Behaviour } from './behaviour';
import { collectionRouter } from './collectionRouter';
import { floatingIps } from './floatingIps';
import { kinds, Networking, type Kind } from './Networking';
import { ports } from './ports';
import { securityGroupRules, securityGroups } from './securityGroups';
import { addRouterInterface, networks, routers, subnets } from './topology';

const quotaSchema = z.object({
  quota: z.partialRecord(z.enum(kinds), z.int().min(-1)),
});

const adminRequired = new Refusal(
  403,
  'User does not have admin privileges: Only admin is authorized to access quotas for another tenant.',
  'AdminRequired',
);

/** Networking v2.0. */
export function neutronRouter(
  validate: Validate,
  { dataDir, pageSize }: { dataDir?: string; pageSize: number },
): Router {
  const db = new Networking(dataDir);
  const collection = <K extends Kind>(behaviour: Behaviour<K>): Router =>
    Router().use(
      `/v2.0/${behaviour.kind.replaceAll('_', '-')}s`,
      collectionRouter(db, behaviour, pageSize),
    );

  return Router()
    .get('/', (request, response) => {
      const href = `${originOf(request)}${request.baseUrl}/v2.0/`;
      response.json({
        versions: [
          { id: 'v2.0', status: 'CURRENT', links: [{ rel: 'self', href }] },
        ],
      });
    })
    .use(requireToken(validate), express.json())
    .use(
      collection(networks),
      collection(subnets),
      collection(routers),
      collection(ports),
      collection(floatingIps),
      collection(securityGroups),
      collection(securityGroupRules),
    )
    .put(
      '/v2.0/routers/:id/add_router_interface',
      handle(({ params, body }, response, caller) => {
        const router = db.get('router', params.id, caller);
        response.json(addRouterInterface(db, router, body, caller));
      }),
    )
    .get(
      ['/v2.0/quotas/:id/details', '/v2.0/quotas/:id/details.json'],
      handle(({ params }, response, { projectId, isAdmin }) => {
        if (params.id !== projectId && !isAdmin) throw adminRequired;
        const quota = Object.fromEntries(
          kinds.map(kind => [
            kind,
            { ...db.usage(kind, params.id), reserved: 0 },
          ]),
        );
        response.json({ quota });
      }),
    )
    .put(
      '/v2.0/quotas/:id',
      handle(({ params, body }, response, { isAdmin }) => {
        if (!isAdmin) throw adminRequired;
        db.setLimits(params.id, quotaSchema.parse(body).quota);
        response.json(body);
      }),
    )
    .use(
      answerErrors(({ type, message }) => ({
        NeutronError: { type, message, detail: '' },
      })),
    );
}

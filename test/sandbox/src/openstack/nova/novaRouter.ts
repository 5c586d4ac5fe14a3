import express, { Router } from 'express';
import {
  answerErrors,
  handle,
  originOf,
  pageOf,
  Refusal,
  requireToken,
  type Validate,
} from '../http';
import { flavors, zones } from '../seed';
import type { Flavor } from './bootRequest';
import type { Compute } from './Compute';
import type { KeyPairs } from './KeyPairs';
import { minorOf, newestMinor } from './microversion';
import type { Ports } from './Ports';
import { serversRouter } from './serversRouter';

const faultNames: Record<number, string> = {
  400: 'badRequest',
  403: 'forbidden',
  404: 'itemNotFound',
  409: 'conflictingRequest',
};

function describe(flavor: Flavor): object {
  return {
    ...flavor,
    swap: '',
    'OS-FLV-EXT-DATA:ephemeral': 0,
    'OS-FLV-DISABLED:disabled': false,
    'os-flavor-access:is_public': true,
  };
}

/** Compute v2.1. */
export function novaRouter(
  validate: Validate,
  parts: { compute: Compute; ports: Ports; keyPairs: KeyPairs },
  pageSize: number,
): Router {
  const { compute, keyPairs } = parts;
  return Router()
    .get(['/', '/v2.1'], (request, response) => {
      const href = `${originOf(request)}${request.baseUrl}/v2.1/`;
      const version = {
        id: 'v2.1',
        status: 'CURRENT',
        min_version: '2.1',
        version: `2.${newestMinor}`,
        links: [{ rel: 'self', href }],
      };
      response.json(
        request.path === '/' ? { versions: [version] } : { version },
      );
    })
    .use(requireToken(validate), express.json(), (request, response, next) => {
      response.set('OpenStack-API-Version', `compute 2.${minorOf(request)}`);
      next();
    })
    .use('/v2.1/servers', serversRouter(parts, pageSize))
    .use('/v2.1/os-keypairs', keyPairs.router())
    .get('/v2.1/flavors/detail', (request, response) => {
      const { page, next } = pageOf(
        request,
        flavors,
        pageSize,
        marker => new Refusal(400, `marker [${marker}] not found`),
      );
      response.json({
        flavors: page.map(describe),
        flavors_links: next && [{ rel: 'next', href: next }],
      });
    })
    .get('/v2.1/flavors/:id', ({ params }, response) => {
      const flavor = flavors.find(({ id }) => id === params.id);
      if (!flavor)
        throw new Refusal(404, `Flavor ${params.id} could not be found.`);
      response.json({ flavor: describe(flavor) });
    })
    .get('/v2.1/os-availability-zone', (_, response) => {
      response.json({
        availabilityZoneInfo: zones.map(zoneName => ({
          zoneName,
          zoneState: { available: true },
          hosts: null,
        })),
      });
    })
    .get(
      '/v2.1/limits',
      handle((_, response, caller) => {
        const [limits, used] = [compute.limits(), compute.usage(caller)];
        const absolute = {
          maxTotalInstances: limits.instances,
          maxTotalCores: limits.cores,
          maxTotalRAMSize: limits.ram,
          totalInstancesUsed: used.instances,
          totalCoresUsed: used.cores,
          totalRAMUsed: used.ram,
        };
        response.json({ limits: { rate: [], absolute } });
      }),
    )
    .use(
      answerErrors(({ status: code, message }) => ({
        [faultNames[code] ?? 'computeFault']: { code, message },
      })),
    );
}

import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import express from 'express';
import { loadCredentials } from '../kubernetes/credentials';
import { DataFolder } from '../kubernetes/DataFolder';
import { listenOnLoopback } from '../loopback';
import { ComputeServices } from './ComputeServices';
import type { Validate } from './http';
import {
  adminProject,
  applicationCredential,
  project,
  userNamed,
} from './keystone/directory';
import { Keystone } from './keystone/Keystone';
import { neutronRouter } from './neutron/neutronRouter';
import { catalogPaths, defaults, region } from './seed';
import { seedNetworks } from './seedNetworks';
import { Traffic } from './Traffic';
import type { OpenStackOptions, OpenStackStandIn, SeededIds } from './types';

/** Starts stand-ins for Keystone, Neutron, Nova and Glance on one loopback port, with a project in use. */
export async function startOpenStack(
  options: OpenStackOptions = {},
): Promise<OpenStackStandIn> {
  const { dataDir, buildMs, pageSize, tokenMs } = { ...defaults, ...options };
  const folder = dataDir ? new DataFolder(dataDir) : undefined;
  const app = express().disable('x-powered-by').disable('etag');
  const listener = await listenOnLoopback(
    createServer(app),
    folder?.read<number>('port'),
  );
  folder?.write('port', listener.port);
  const listeners = [listener];
  const authUrl = `http://127.0.0.1:${listener.port}${catalogPaths.identity.path}`;

  const traffic = new Traffic();
  const keystone = new Keystone(tokenMs);
  const validate: Validate = token => keystone.validate(token);
  const access = { authUrl, projectId: project.id, ...userNamed('stand-ins') };
  const adminAccess = {
    authUrl,
    projectName: adminProject.name,
    ...userNamed('admin'),
  };
  const services = new ComputeServices({
    dataDir,
    buildMs,
    pageSize,
    validate,
    traffic,
    access,
    adminAccess,
  });
  app
    .use('/identity', traffic.to('identity'), keystone.router())
    .use(
      catalogPaths.network.path,
      traffic.to('network'),
      neutronRouter(validate, { dataDir, pageSize }),
    )
    .use(services.router);

  let ids = folder?.read<SeededIds>('ids');
  if (!ids) {
    ids = await seedNetworks(access, adminAccess);
    await services.seed(userNamed('slipway'));
    folder?.write('ids', ids);
  }

  let tls;
  if (options.tls) {
    const { ca, cert, key } = await loadCredentials(folder);
    const secure = await listenOnLoopback(createTlsServer({ cert, key }, app));
    listeners.push(secure);
    tls = {
      authUrl: `https://127.0.0.1:${secure.port}${catalogPaths.identity.path}`,
      ca,
    };
  }

  return {
    authUrl,
    tls,
    region,
    project,
    users: {
      slipway: userNamed('slipway'),
      clusters: userNamed('clusters'),
      plain: userNamed('plain'),
    },
    applicationCredential: {
      id: applicationCredential.id,
      secret: applicationCredential.secret,
    },
    ids,
    ...services.controls(),
    requests: traffic.requests,
    expireTokens: () => keystone.expireTokens(),
    async stop(): Promise<void> {
      services.stop();
      await Promise.all(listeners.map(each => each.stop()));
    },
  };
}

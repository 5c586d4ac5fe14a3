import { createServer } from 'node:http';
import express from 'express';
import { listenOnLoopback } from '../../loopback';
import { ComputeServices } from '../ComputeServices';
import { catalogPaths, defaults, region } from '../seed';
import { seedNetworks } from '../seedNetworks';
import { Traffic } from '../Traffic';
import type { OpenStack, OpenStackOptions } from '../types';
import { KeystoneAdmin, validateAt } from './KeystoneAdmin';

interface RealServices {
  authUrl: string;
  networkUrl: string;
  /** Of the user `admin` in the project `admin`. */
  adminPassword: string;
}

/**
 * Seeds a new project in a real Keystone and Neutron, and starts stand-ins for Nova and Glance beside them.
 * They replace any earlier ones in the catalog, and only they feel faults.
 */
export async function joinOpenStack(
  { authUrl, networkUrl, adminPassword: password }: RealServices,
  options: Pick<OpenStackOptions, 'buildMs' | 'pageSize'> = {},
): Promise<OpenStack> {
  const adminAccess = {
    authUrl,
    projectName: 'admin',
    username: 'admin',
    password,
  };
  const keystone = new KeystoneAdmin(adminAccess);
  const project = await keystone.addProject();
  const users = {
    slipway: await keystone.addMember(project.id, 'slipway'),
    clusters: await keystone.addMember(project.id, 'clusters'),
    plain: await keystone.addMember(project.id, 'plain'),
  };
  const access = {
    authUrl,
    projectId: project.id,
    ...(await keystone.addMember(project.id, 'stand-ins')),
  };

  const services = new ComputeServices({
    ...defaults,
    ...options,
    validate: validateAt(authUrl),
    traffic: new Traffic(),
    access,
    adminAccess,
  });
  const listener = await listenOnLoopback(
    createServer(express().use(services.router)),
  );
  const stop = async (): Promise<void> => {
    services.stop();
    await listener.stop();
  };

  try {
    const origin = `http://127.0.0.1:${listener.port}`;
    await keystone.register('identity', authUrl);
    await keystone.register('network', networkUrl);
    for (const type of ['compute', 'image'] as const)
      await keystone.register(type, `${origin}${catalogPaths[type].path}`);
    const ids = await seedNetworks(access, adminAccess);
    await services.seed(users.slipway);
    return {
      authUrl,
      region,
      project,
      users,
      applicationCredential: await keystone.addApplicationCredential({
        ...access,
        ...users.slipway,
      }),
      ids,
      ...services.controls(),
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

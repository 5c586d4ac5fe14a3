import { createServer } from 'node:http';
import { listenOnLoopback } from '../loopback';
import { Access } from './Access';
import { type ApiRequest, Apis } from './Apis';
import { Cloud } from './Cloud';
import { Operations } from './compute/Operations';
import { limitPath } from './compute/quotas';
import { discoveryCheck } from './discovery';
import { demand } from './errors';
import { gateway } from './gateway';
import { instances, snapshot } from './inspect';
import { seed } from './seed';
import { download } from './storage';
import { Traffic } from './Traffic';
import type { GcpOptions, GcpStandIn } from './types';

/** Starts stand-ins for Google Cloud's APIs on one loopback port, with a host and a service project in use. */
export async function startGcp(options: GcpOptions = {}): Promise<GcpStandIn> {
  const cloud = new Cloud(options);
  const access = new Access(cloud);
  const operations = new Operations(cloud);
  const apis = new Apis(cloud, access, operations);
  const traffic = new Traffic();
  if (cloud.resources.paths().length === 0) seed(apis);

  const departures: string[] = [];
  const departuresOf =
    options.discoveryDir === undefined
      ? undefined
      : discoveryCheck(options.discoveryDir);
  const check = (request: ApiRequest): void => {
    const found = departuresOf?.(request) ?? [];
    departures.push(...found);
    demand(found.length === 0, found.join('\n'));
  };

  const listener = await listenOnLoopback(
    createServer(
      gateway({
        apis,
        access,
        traffic,
        check,
        download: url => download(cloud, access, url),
      }),
    ),
    cloud.notes.find('listener')?.port,
  );
  cloud.notes.put('listener', { port: listener.port });
  const url = `http://127.0.0.1:${listener.port}`;

  return {
    url,
    keys: access.keyFiles(url),
    requests: traffic.requests,
    writes: traffic.writes,
    departures,
    setFaults: faults => traffic.setFaults(faults),
    onRequest(follower) {
      traffic.listeners.add(follower);
      return () => traffic.listeners.delete(follower);
    },
    instances: () => instances(cloud),
    call: (method, path, body) => apis.call(method, path, body),
    download: signedUrl =>
      download(cloud, access, new URL(signedUrl))?.toString(),
    deny: (project, permissions) => access.deny(project, permissions),
    setQuota: (project, metric, limit) =>
      cloud.notes.put(limitPath(project, metric), { limit }),
    snapshot: aliases => snapshot(cloud, aliases),
    async stop(): Promise<void> {
      await listener.stop();
      operations.stop();
      if (departures.length > 0) {
        throw new Error(
          `Requests departed from Google's discovery documents:\n${departures.join('\n')}`,
        );
      }
    },
  };
}

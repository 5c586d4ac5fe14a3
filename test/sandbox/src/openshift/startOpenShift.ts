import {
  createServer,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { loadCredentials } from '../kubernetes/credentials';
import { DataFolder } from '../kubernetes/DataFolder';
import { listenOnLoopback } from '../loopback';
import { Clusters } from './Clusters';
import { runCommand, type World } from './commands';
import { Exit } from './Exit';
import type { OpenShiftOptions, OpenShiftStandIn, Run } from './types';
import { writePrograms } from './writePrograms';

const runsKept = 20;

async function serveRun(
  world: World,
  runs: Run[],
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const send = (event: object): void =>
    void response.write(`${JSON.stringify(event)}\n`);
  const say = (level: string, message: string): void =>
    message
      .split('\n')
      .forEach(line => send({ print: `level=${level} msg=${line}` }));
  try {
    const run = (await json(request)) as Run;
    if (runs.push(run) > runsKept) runs.shift();
    const files = await runCommand(world, run, {
      info: message => say('info', message),
      isClosed: () => response.destroyed,
    });
    for (const path of Object.keys({ ...run.files, ...files })) {
      if (!(path in files)) send({ remove: path });
      else if (files[path] !== run.files[path]) {
        send({ write: path, content: files[path] });
      }
    }
    send({ exitCode: 0 });
  } catch (failure) {
    say('error', (failure as Error).message);
    send({ exitCode: failure instanceof Exit ? failure.code : 1 });
  }
  response.end();
}

/** A stand-in for `openshift-install`, and for the clusters that come up on the Google Cloud stand-in's instances. */
export async function startOpenShift({
  gcp,
  folder,
  paceMs = 25,
}: OpenShiftOptions): Promise<OpenShiftStandIn> {
  const dataDir = join(folder, 'data');
  const data = new DataFolder(dataDir);
  const { ca, cert, key } = await loadCredentials(data);
  const clusters = new Clusters(gcp, dataDir);

  const app = express().use('/:id', (request, response, next) => {
    const cluster = clusters.get(request.params.id);
    if (cluster?.isUp) cluster.service.app(request, response, next);
    else request.socket.destroy();
  });
  // Each cluster checks a client's certificate against its own signer.
  const tls = { cert, key, requestCert: true, rejectUnauthorized: false };
  const apis = await listenOnLoopback(
    createTlsServer(tls, app),
    data.read<number>('port'),
  );
  data.write('port', apis.port);

  const api = { url: `https://127.0.0.1:${apis.port}`, ca };
  const world: World = { gcp, clusters, api, faults: {} };
  const runs: Run[] = [];
  const installer = await listenOnLoopback(
    createServer((request, response) =>
      serveRun(world, runs, request, response),
    ),
  );

  const stopping = new AbortController();
  async function keepMoving({ signal }: AbortController): Promise<void> {
    while (!signal.aborted) {
      await clusters.advance(world.faults.degradedOperator);
      await sleep(paceMs, undefined, { signal }).catch(() => {});
    }
  }
  const moving = keepMoving(stopping);

  return {
    config: await writePrograms(folder, `http://127.0.0.1:${installer.port}`),
    runs,
    cluster: infraId => clusters.get(infraId)?.inspect(),
    setFaults(faults) {
      world.faults = faults;
    },
    async stop() {
      stopping.abort();
      await Promise.all([moving, apis.stop(), installer.stop()]);
    },
  };
}

import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import express, { type Express } from 'express';
import { DataFolder } from '../kubernetes/DataFolder';
import { listenOnLoopback } from '../loopback';
import { loadCertificates } from './certificates';
import { Clusters } from './Clusters';
import type { WorkloadOptions, Workloads } from './types';

function controlApp(clusters: Clusters): Express {
  return express()
    .get('/', (_, response) => response.json(clusters.names()))
    .put('/:name', ({ params }, response) =>
      response.json(clusters.ensure(params.name)),
    )
    .put('/:name/nodes', express.json(), ({ params, body }, response) => {
      clusters.setNodes(params.name, body).then(
        () => response.end(),
        error => response.status(400).type('text').send(error.message),
      );
    })
    .delete('/:name', ({ params }, response) => {
      clusters.remove(params.name);
      response.end();
    });
}

/** Starts stand-in API servers for the clusters that get built, all on one loopback port. */
export async function startWorkloads({
  dataDir,
}: WorkloadOptions = {}): Promise<Workloads> {
  const folder = dataDir ? new DataFolder(dataDir) : undefined;
  const certificates = await loadCertificates(folder);
  const app = express().disable('x-powered-by');
  const api = await listenOnLoopback(
    createTlsServer(
      {
        ...certificates.server,
        ca: certificates.ca.cert,
        requestCert: true,
        // A client without a certificate may have a token.
        rejectUnauthorized: false,
      },
      app,
    ),
    folder?.read<number>('port'),
  );
  const url = `https://127.0.0.1:${api.port}`;
  const clusters = new Clusters({ url, certificates, dataDir });
  app.use('/clusters/:name', (request, response, next) => {
    const service = clusters.serviceOf(request.params.name);
    if (service) service.app(request, response, next);
    else request.socket.destroy();
  });

  const control = await listenOnLoopback(
    createServer(controlApp(clusters)),
    folder?.read<number>('control-port'),
  );
  folder?.write('port', api.port);
  folder?.write('control-port', control.port);

  return {
    url,
    controlUrl: `http://127.0.0.1:${control.port}`,
    ensure: async name => clusters.ensure(name),
    setNodes: (name, nodes) => clusters.setNodes(name, nodes),
    remove: async name => clusters.remove(name),
    names: async () => clusters.names(),
    setFaults(name, faults): void {
      const service = clusters.serviceOf(name);
      if (!service) throw new Error(`There is no stand-in cluster ${name}.`);
      service.setFaults(faults);
    },
    async stop(): Promise<void> {
      await Promise.all([api.stop(), control.stop()]);
    },
  };
}

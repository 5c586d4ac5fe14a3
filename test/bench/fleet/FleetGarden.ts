import {
  type KubernetesObject,
  KubernetesObjectApi,
} from '@kubernetes/client-node';
import type { ClusterRef } from '@slipway/plugin-cluster-common';
import { range, set } from 'lodash';
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { finished } from 'node:stream/promises';
import { text } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { type ApiServer, startApiServer } from '../../system/harness/apiServer';
import { eventually } from '../../system/harness/eventually';
import { installCrds } from '../../system/harness/garden';
import { bindingCrds, openCrd } from '../../system/harness/gardenAccess';
import {
  cloudProfiles,
  namespaceOf,
  projectObjects,
  refAt,
  shootAt,
  targetNames,
} from './shoots';

const group = 'core.gardener.cloud';
const version = 'v1beta1';
const writers = 16;

function shootsOf(target: string): string {
  return `/apis/${group}/${version}/namespaces/${namespaceOf(target)}/shoots`;
}

/** A real kube-apiserver with a project for each target, and no controller. */
export class FleetGarden {
  static async start(): Promise<FleetGarden> {
    const server = await startApiServer();
    try {
      await installCrds(server.admin, [
        ...bindingCrds,
        openCrd(group, version, 'Shoot'),
        openCrd(group, version, 'NamespacedCloudProfile'),
        openCrd(group, version, 'CloudProfile', 'Cluster'),
        openCrd(group, version, 'Project', 'Cluster'),
      ]);
      const api = KubernetesObjectApi.makeApiClient(server.admin);
      for (const object of [
        ...cloudProfiles,
        ...targetNames.flatMap(projectObjects),
      ]) {
        await api.create(object as KubernetesObject);
      }
      return new FleetGarden(server);
    } catch (error) {
      await server.stop();
      throw error;
    }
  }

  /** How many Shoots `growTo` has made. */
  size = 0;
  /** The library's client shakes hands anew for each call, which costs more than the call. */
  private readonly agent: Agent;

  private constructor(private readonly server: ApiServer) {
    this.agent = new Agent({ keepAlive: true, ca: server.tls.cert });
  }

  /** For Slipway and kubectl alike. */
  kubeconfig(): string {
    const { url, tls, admin } = this.server;
    const cluster = {
      server: url,
      'certificate-authority-data': btoa(tls.cert),
    };
    return stringify({
      apiVersion: 'v1',
      kind: 'Config',
      clusters: [{ name: 'garden', cluster }],
      users: [{ name: 'admin', user: { token: admin.users[0].token } }],
      contexts: [
        { name: 'garden', context: { cluster: 'garden', user: 'admin' } },
      ],
      'current-context': 'garden',
    });
  }

  /** Each Shoot takes one write, as its status is no subresource yet. */
  async growTo(size: number): Promise<void> {
    const missing = range(this.size, size).values();
    await Promise.all(
      range(writers).map(async () => {
        for (const index of missing) {
          await this.call(
            'POST',
            shootsOf(refAt(index).target),
            shootAt(index),
          );
        }
      }),
    );
    this.size = size;
  }

  /** Makes the status a subresource, as in Gardener. No more `growTo` after this. */
  async separateStatus(): Promise<void> {
    const crd = openCrd(group, version, 'Shoot');
    await this.call(
      'PATCH',
      `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/shoots.${group}`,
      set(crd, 'spec.versions[0].subresources', { status: {} }),
    );
    const { target, name } = refAt(0);
    await eventually(() =>
      this.call('GET', `${shootsOf(target)}/${name}/status`),
    );
    // The server now fills its cache again, and refuses such a list until it is done.
    await eventually(() =>
      this.call('GET', `${shootsOf(target)}?resourceVersion=0`),
    );
  }

  create({ target, name }: ClusterRef, spec: object): Promise<void> {
    return this.call('POST', shootsOf(target), {
      apiVersion: `${group}/${version}`,
      kind: 'Shoot',
      metadata: { name },
      spec,
    });
  }

  assertExists({ target, name }: ClusterRef): Promise<void> {
    return this.call('GET', `${shootsOf(target)}/${name}`);
  }

  patchStatus({ target, name }: ClusterRef, patch: object): Promise<void> {
    return this.call('PATCH', `${shootsOf(target)}/${name}/status`, patch);
  }

  async stop(): Promise<void> {
    this.agent.destroy();
    await this.server.stop();
  }

  private async call(
    method: 'GET' | 'POST' | 'PATCH',
    path: string,
    body?: object,
  ): Promise<void> {
    const { url, admin } = this.server;
    const type = method === 'PATCH' ? 'merge-patch+json' : 'json';
    const call = request(`${url}${path}`, {
      method,
      agent: this.agent,
      headers: {
        authorization: `Bearer ${admin.users[0].token}`,
        'content-type': `application/${type}`,
      },
    }).end(JSON.stringify(body));
    const [response]: IncomingMessage[] = await once(call, 'response');
    if (response.statusCode! >= 300) {
      throw new Error(`${method} ${path}: ${await text(response)}`);
    }
    await finished(response.resume());
  }
}

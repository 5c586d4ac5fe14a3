import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, request, type RequestOptions } from 'node:https';
import { text } from 'node:stream/consumers';
import { KubeConfig } from '@kubernetes/client-node';
import {
  apiVersionOf,
  type ApiObject,
  type ResourceType,
} from '../kubernetes/objects';
import { namespace } from './types';

/** Plain calls to any Kubernetes API server. Each throws unless it succeeds. */
export class Api {
  private readonly config = new KubeConfig();
  private readonly agent = new Agent({ keepAlive: true });

  constructor(kubeconfig: string) {
    this.config.loadFromString(kubeconfig);
  }

  async call<Answer>(
    method: string,
    path: string,
    body?: object,
  ): Promise<Answer> {
    const type = method === 'PATCH' ? 'merge-patch+json' : 'json';
    const options: RequestOptions = {
      method,
      headers: { 'Content-Type': `application/${type}` },
    };
    await this.config.applyToHTTPSOptions(options);
    const sent = request(`${this.config.getCurrentCluster()?.server}${path}`, {
      ...options,
      agent: this.agent,
    });
    sent.end(body && JSON.stringify(body));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    const answer = await text(response);
    if (Number(response.statusCode) >= 300) throw new Error(answer);
    return JSON.parse(answer);
  }

  async list<Item extends ApiObject>(type: ResourceType): Promise<Item[]> {
    return (await this.call<{ items: Item[] }>('GET', pathOf(type))).items;
  }

  create(type: ResourceType, object: object): Promise<ApiObject> {
    return this.call('POST', pathOf(type), {
      apiVersion: apiVersionOf(type),
      kind: type.kind,
      ...object,
    });
  }

  /** @param path - The object's name, and perhaps `/status`. */
  patch(type: ResourceType, path: string, patch: object): Promise<ApiObject> {
    return this.call('PATCH', `${pathOf(type)}/${path}`, patch);
  }

  delete(type: ResourceType, name: string): Promise<unknown> {
    return this.call('DELETE', `${pathOf(type)}/${name}`);
  }
}

function pathOf(type: ResourceType): string {
  const scope = type.namespaced ? `/namespaces/${namespace}` : '';
  return `/${type.group ? 'apis' : 'api'}/${apiVersionOf(type)}${scope}/${type.plural}`;
}

import type { compute_v1 as v1 } from '@googleapis/compute/build/v1.js';
import type { Caller } from './Caller';
import { method } from './computeMethod';
import { operate } from './computeOperations';
import type {
  Collection,
  ComputeRef,
  ComputeResources,
  ComputeScope,
} from './computeRefs';
import { isRefusal, unlessRefused } from './errors';
import { libraries } from './libraries';
import { changePolicy, type Policy, type PolicyEdit } from './policy';

export type Region = v1.Schema$Region;
export type Quota = v1.Schema$Quota;

type Page<Item> = { items?: Item[]; nextPageToken?: string | null };

/** Compute Engine. A write resolves once its operation is done, and throws the error inside a failed one. */
export class Compute {
  constructor(private readonly caller: Caller) {}

  get<Kind extends Collection>(
    ref: ComputeRef<Kind>,
  ): Promise<ComputeResources[Kind] | undefined> {
    return unlessRefused(this.#read(ref, 'get'), 404);
  }

  async list<Kind extends Collection>(
    scope: ComputeScope<Kind>,
  ): Promise<ComputeResources[Kind][]> {
    return this.#items(scope, 'list');
  }

  insert<Kind extends Collection>(
    { name, ...scope }: ComputeRef<Kind>,
    body: ComputeResources[Kind],
  ): Promise<void> {
    const what = `create ${scope.collection}/${name}`;
    return operate(this.caller, scope, what, 'insert', { ...body, name });
  }

  /** What is gone already counts as deleted. */
  async delete(ref: ComputeRef): Promise<void> {
    const what = `delete ${labelOf(ref)}`;
    await unlessRefused(operate(this.caller, ref, what, 'delete'), 404);
  }

  /**
   * Merges what `edit` makes of the live resource into it, and begins again if
   * its fingerprint has moved. Writes nothing if it is gone or `edit` gives nothing.
   */
  patch<Kind extends 'backendServices' | 'firewalls' | 'routers'>(
    ref: ComputeRef<Kind>,
    edit: (
      live: ComputeResources[Kind],
    ) => Promise<ComputeResources[Kind] | undefined>,
  ): Promise<void> {
    return this.caller.repeatWhile(
      failure => isRefusal(failure, 412),
      async () => {
        const live = await this.get(ref);
        const patch = live && (await edit(live));
        if (!live || !patch) return;
        await operate(this.caller, ref, `change ${labelOf(ref)}`, 'patch', {
          ...patch,
          ...('fingerprint' in live && { fingerprint: live.fingerprint }),
        });
      },
    );
  }

  async stop(ref: ComputeRef<'instances'>): Promise<void> {
    await unlessRefused(
      operate(this.caller, ref, `stop ${labelOf(ref)}`, 'stop'),
      404,
    );
  }

  /** The links of its instances. None if it is gone. */
  async members(
    ref: ComputeRef<'instanceGroups' | 'targetPools'>,
  ): Promise<string[]> {
    if (ref.collection === 'targetPools') {
      const pool = await this.get({ ...ref, collection: 'targetPools' });
      return pool?.instances ?? [];
    }
    const members = await unlessRefused(
      this.#items<v1.Schema$InstanceWithNamedPorts>(ref, 'listInstances', {
        requestBody: { instanceState: 'ALL' },
      }),
      404,
    );
    return (members ?? []).flatMap(({ instance }) => instance ?? []);
  }

  /** `instances` are links or paths. */
  changeMembers(
    ref: ComputeRef<'instanceGroups' | 'targetPools'>,
    change: 'add' | 'remove',
    instances: string[],
  ): Promise<void> {
    const noun = ref.collection === 'targetPools' ? 'Instance' : 'Instances';
    const what = `change the members of ${labelOf(ref)}`;
    return operate(this.caller, ref, what, `${change}${noun}`, {
      instances: instances.map(instance => ({ instance })),
    });
  }

  subnetPolicy(ref: ComputeRef<'subnetworks'>): Promise<Policy> {
    return this.#read(ref, 'getIamPolicy', {
      optionsRequestedPolicyVersion: 3,
    });
  }

  changeSubnetPolicy(
    ref: ComputeRef<'subnetworks'>,
    edit: PolicyEdit,
  ): Promise<void> {
    const what = `set the IAM policy of ${labelOf(ref)}`;
    return changePolicy(this.caller, edit, {
      read: () => this.subnetPolicy(ref),
      write: policy =>
        this.caller.send(
          { api: 'compute', project: ref.project, what, kind: 'write' },
          options =>
            method(ref, 'setIamPolicy', { requestBody: { policy } }, options),
        ),
    });
  }

  /** Those of `permissions` that the account of `asProject` holds on the subnet. */
  async subnetPermissions(
    ref: ComputeRef<'subnetworks'>,
    permissions: string[],
    asProject: string,
  ): Promise<string[]> {
    const what = `test permissions on ${labelOf(ref)}`;
    const requestBody = { permissions };
    const held = await this.caller.send<v1.Schema$TestPermissionsResponse>(
      { api: 'compute', project: asProject, what, kind: 'read' },
      options => method(ref, 'testIamPermissions', { requestBody }, options),
    );
    return held.permissions ?? [];
  }

  /** With its zones and its quotas. */
  async region(project: string, region: string): Promise<Region | undefined> {
    const { regions } = libraries.compute();
    const call = this.caller.send(
      { api: 'compute', project, what: `read region ${region}`, kind: 'read' },
      options => regions.get({ project, region }, options),
    );
    return unlessRefused(call, 404);
  }

  async globalQuotas(project: string): Promise<Quota[]> {
    const { projects } = libraries.compute();
    const { quotas = [] } = await this.caller.send(
      { api: 'compute', project, what: 'read the quotas', kind: 'read' },
      options => projects.get({ project }, options),
    );
    return quotas;
  }

  /** The project whose VPC is shared with this one, if there is any. */
  async hostOf(project: string): Promise<string | undefined> {
    const { projects } = libraries.compute();
    const { name } = await this.caller.send(
      { api: 'compute', project, what: 'find the VPC host', kind: 'read' },
      // A project without a host may be answered with no body.
      async options => ({
        data: (await projects.getXpnHost({ project }, options)).data || {},
      }),
    );
    return name ?? undefined;
  }

  #read<Data>(ref: ComputeRef, verb: string, params = {}): Promise<Data> {
    const what = `read ${labelOf(ref)}`;
    return this.caller.send(
      { api: 'compute', project: ref.project, what, kind: 'read' },
      options => method<Data>(ref, verb, params, options),
    );
  }

  async #items<Item>(
    scope: ComputeScope,
    verb: string,
    params = {},
  ): Promise<Item[]> {
    const { project, collection } = scope;
    const pages = await this.caller.pages<Page<Item>>(
      { api: 'compute', project, what: `list ${collection}` },
      (pageToken, options) =>
        method(scope, verb, { ...params, pageToken }, options),
    );
    return pages.flatMap(({ items = [] }) => items);
  }
}

function labelOf({ collection, name }: ComputeRef): string {
  return `${collection}/${name}`;
}

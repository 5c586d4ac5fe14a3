import { randomUUID } from 'node:crypto';
import { orderBy, sumBy } from 'lodash';
import { Refusal, type Caller } from '../http';
import { quotas, zones } from '../seed';
import { Table } from '../../Table';
import type { OpenStackFaults } from '../types';
import type { BootRequest } from './bootRequest';
import type { Ports } from './Ports';

export interface Server extends BootRequest {
  id: string;
  userId: string;
  projectId: string;
  zone: string;
  createdAt: number;
  status: 'BUILD' | 'ACTIVE' | 'ERROR';
  deleting: boolean;
  madePorts: string[];
}

export type Limits = Record<'instances' | 'cores' | 'ram', number>;

interface Options {
  dataDir?: string;
  ports: Ports;
  faults(): OpenStackFaults;
}

/** Nova's servers and their lives, within the project's quota. */
export class Compute {
  /** How long a server takes to build, and to go. */
  buildMs = 0;
  private readonly options: Options;
  private readonly servers: Table<Server>;
  private readonly quota: Table<{ id: 'limits'; limits: Limits }>;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private stopped = false;

  constructor(options: Options) {
    this.options = options;
    this.servers = new Table(options.dataDir, 'server');
    this.quota = new Table(options.dataDir, 'compute-quota');
    for (const { id, status, deleting } of this.servers.all())
      if (deleting || status === 'BUILD') this.advanceLater(id);
  }

  /** Newest first. */
  list({ projectId }: Caller): Server[] {
    return orderBy(
      this.servers.all().filter(server => server.projectId === projectId),
      ['createdAt', 'id'],
      ['desc', 'desc'],
    );
  }

  get(id: string, { projectId }: Caller): Server {
    const server = this.servers.get(id);
    if (server?.projectId !== projectId)
      throw new Refusal(404, `Instance ${id} could not be found.`);
    return server;
  }

  change(id: string, changes: Partial<Server>): void {
    const server = this.servers.get(id);
    if (server) this.servers.put({ ...server, ...changes });
  }

  limits(): Limits {
    return this.quota.get('limits')?.limits ?? quotas.compute;
  }

  setLimits(limits: Partial<Limits>): void {
    this.quota.put({ id: 'limits', limits: { ...this.limits(), ...limits } });
  }

  usage(caller: Caller): Limits {
    const flavors = this.list(caller).map(server => server.flavor);
    return {
      instances: flavors.length,
      cores: sumBy(flavors, 'vcpus'),
      ram: sumBy(flavors, 'ram'),
    };
  }

  async boot(request: BootRequest, caller: Caller): Promise<string> {
    const { ports } = this.options;
    await ports.check(request);
    this.checkQuota(request, caller);
    const { id, zone } = this.servers.put({
      ...request,
      id: randomUUID(),
      userId: caller.userId,
      projectId: caller.projectId,
      zone: request.availability_zone ?? zones[0],
      createdAt: Date.now(),
      status: 'BUILD',
      deleting: false,
      madePorts: [],
    });
    try {
      this.change(id, { madePorts: await ports.bind(id, zone, request) });
    } catch (error) {
      this.servers.remove(id);
      throw error;
    }
    this.advanceLater(id);
    return id;
  }

  delete(id: string, caller: Caller): void {
    if (this.get(id, caller).deleting) return;
    this.change(id, { deleting: true });
    this.advanceLater(id);
  }

  stop(): void {
    this.stopped = true;
    this.timers.forEach(timer => clearTimeout(timer));
  }

  private checkQuota({ flavor }: BootRequest, caller: Caller): void {
    const [limits, used] = [this.limits(), this.usage(caller)];
    const asked = { instances: 1, cores: flavor.vcpus, ram: flavor.ram };
    const over = (['cores', 'instances', 'ram'] as const).filter(
      key => limits[key] >= 0 && used[key] + asked[key] > limits[key],
    );
    const of = (amounts: Limits): string =>
      over.map(key => amounts[key]).join(', ');
    if (over.length)
      throw new Refusal(
        403,
        `Quota exceeded for ${over.join(', ')}: Requested ${of(asked)}, but already used ${of(used)} of ${of(limits)} ${over.join(', ')}`,
      );
  }

  private advanceLater(id: string): void {
    if (this.stopped) return;
    clearTimeout(this.timers.get(id));
    const advance = (): void => {
      this.timers.delete(id);
      // Neutron may be away for a moment.
      this.advance(id).catch(() => this.advanceLater(id));
    };
    this.timers.set(id, setTimeout(advance, this.buildMs));
  }

  private async advance(id: string): Promise<void> {
    const server = this.servers.get(id);
    if (!server) return;
    const { failServers, stallServers } = this.options.faults();
    if (server.deleting) {
      await this.options.ports.release(id, server.madePorts);
      this.servers.remove(id);
    } else if (stallServers?.includes(server.name)) {
      this.advanceLater(id);
    } else if (failServers?.includes(server.name)) {
      await this.options.ports.release(id, server.madePorts);
      this.change(id, { status: 'ERROR' });
    } else {
      this.change(id, { status: 'ACTIVE' });
    }
  }
}

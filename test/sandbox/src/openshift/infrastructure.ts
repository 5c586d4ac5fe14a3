import { createHash } from 'node:crypto';
import { attempt, get } from 'lodash';
import type { GcpInstance, Json } from '../gcp/types';
import type { Blueprint, Cloud } from './types';

function list(gcp: Cloud, path: string, field = 'items', body?: Json): Json[] {
  const items: Json[] = [];
  let token: string | undefined;
  do {
    const query = token ? `?pageToken=${encodeURIComponent(token)}` : '';
    const page = gcp.call(body ? 'POST' : 'GET', path + query, body);
    items.push(...(page[field] ?? []));
    token = page.nextPageToken;
  } while (token);
  return items;
}

function computePath(link: string): string {
  return link.replace(/^.*?\bprojects\//, '/compute/v1/projects/');
}

function covers(ranges: string[], port: number): boolean {
  return ranges.some(range => {
    const [first, last = first] = range.split('-').map(Number);
    return first <= port && port <= last;
  });
}

export function zonesOf(gcp: Cloud, project: string): Json[] {
  return list(gcp, `/dns/v1/projects/${project}/managedZones`, 'managedZones');
}

/** Google Cloud as one cluster's machines find it. */
export class Infrastructure {
  readonly #gcp: Cloud;
  readonly #blueprint: Blueprint;

  constructor(gcp: Cloud, blueprint: Blueprint) {
    this.#gcp = gcp;
    this.#blueprint = blueprint;
  }

  /** A machine is the cluster's by the Ignition config that it booted with, whatever its name. */
  machines(role: 'master' | 'worker'): GcpInstance[] {
    const ignition = this.#blueprint.ignition[role];
    return this.#gcp
      .instances()
      .filter(({ userData }) => userData === ignition);
  }

  /** What keeps bootstrap from completing, if anything. */
  bootstrapHindrance(): string | undefined {
    const { masters, certificatesEndAt, hostProject, region } = this.#blueprint;
    if (certificatesEndAt < Date.now()) return 'x509: certificate has expired';
    const running = this.machines('master').filter(isRunning);
    if (running.length < masters) return 'not every master runs';
    if (!this.#gcp.instances().some(each => this.#isBootstrap(each))) {
      return 'no bootstrap machine has fetched its Ignition config';
    }
    const routers = `projects/${hostProject}/regions/${region}/routers`;
    if (!list(this.#gcp, computePath(routers)).some(({ nats }) => nats)) {
      return 'without NAT, no image can be pulled';
    }
    return (
      this.#pathHindrance('api-int', 6443, running) ??
      this.#pathHindrance('api-int', 22623, running) ??
      this.#firewallHindrance(2379, running)
    );
  }

  /** What keeps the cluster from reaching its own routes, if anything. */
  ingressHindrance(routers: GcpInstance[]): string | undefined {
    return this.#pathHindrance('*.apps', 443, routers);
  }

  /** As the registry, a volume and a load balancer service do. The names are the same in every run. */
  makeOwnResources(): void {
    const { id, name, project, hostProject, region, network } = this.#blueprint;
    const hash = createHash('md5').update(name).digest('hex');
    const labels = { [`kubernetes-io-cluster-${id}`]: 'owned' };
    const bucket = `${id}-image-registry-${region}-${hash}`.slice(0, 62);
    const [{ zone }] = this.machines('master');
    const make = (path: string, body: Json): void => {
      try {
        this.#gcp.call('POST', path, body);
      } catch (failure) {
        if (get(failure, 'status') !== 409) throw failure;
      }
    };
    make(`/storage/v1/b?project=${project}`, {
      name: bucket,
      location: region,
      labels,
    });
    make(`/upload/storage/v1/b/${bucket}/o?uploadType=media&name=layer`, {});
    make(`/compute/v1/projects/${project}/zones/${zone}/disks`, {
      name: `pvc-${hash}`,
      sizeGb: '10',
      labels,
    });
    make(`/compute/v1/projects/${hostProject}/global/firewalls`, {
      name: `k8s-fw-a${hash.slice(1)}`,
      description: '{"kubernetes.io/service-name":"default/web"}',
      network: `projects/${hostProject}/global/networks/${network}`,
      allowed: [{ IPProtocol: 'tcp', ports: ['8080'] }],
      sourceRanges: ['10.0.0.0/8'],
      targetTags: [`${id}-master`, `${id}-worker`],
    });
  }

  #isBootstrap(instance: GcpInstance): boolean {
    const source: unknown = get(
      attempt(JSON.parse, instance.userData ?? '{}'),
      'ignition.config.replace.source',
    );
    return (
      isRunning(instance) &&
      typeof source === 'string' &&
      this.#gcp.download(source) === this.#blueprint.ignition.bootstrap
    );
  }

  /** Follows a name through DNS, the load balancer and the firewall to the machines. */
  #pathHindrance(
    host: string,
    port: number,
    machines: GcpInstance[],
  ): string | undefined {
    const { project, region, domain } = this.#blueprint;
    const name = `${host}.${domain}`;
    const address = this.#resolve(`${name}.`);
    if (!address) return `lookup ${name}: no such host`;
    const rules = `projects/${project}/regions/${region}/forwardingRules`;
    const rule = list(this.#gcp, computePath(rules)).find(
      ({ IPAddress, ports, portRange }) =>
        IPAddress === address && covers(ports ?? [portRange], port),
    );
    if (!rule) return `no load balancer listens on ${name}:${port}`;
    const members = this.#membersOf(rule);
    const behind = machines.filter(machine =>
      members.some(link => link.endsWith(`/instances/${machine.name}`)),
    );
    if (behind.length === 0) return `no machine serves ${name}:${port}`;
    return this.#firewallHindrance(port, behind);
  }

  #resolve(name: string): string | undefined {
    const { hostProject, domain } = this.#blueprint;
    const zones = `/dns/v1/projects/${hostProject}/managedZones`;
    return zonesOf(this.#gcp, hostProject)
      .filter(({ dnsName }) => dnsName === `${domain}.`)
      .flatMap(zone =>
        list(this.#gcp, `${zones}/${zone.name}/rrsets`, 'rrsets'),
      )
      .find(record => record.name === name && record.type === 'A')?.rrdatas[0];
  }

  #membersOf({ target, backendService }: Json): string[] {
    const { instances = [], backends = [] } = this.#gcp.call(
      'GET',
      computePath(target ?? backendService),
    );
    const grouped = backends.flatMap(({ group }: Json) =>
      list(this.#gcp, `${computePath(group)}/listInstances`, 'items', {}),
    );
    return [...instances, ...grouped.map(({ instance }: Json) => instance)];
  }

  #firewallHindrance(port: number, to: GcpInstance[]): string | undefined {
    const path = `projects/${this.#blueprint.hostProject}/global/firewalls`;
    const isOpen = list(this.#gcp, computePath(path)).some(
      ({ targetTags = [], allowed = [] }) =>
        to.every(({ tags }) => tags.some(tag => targetTags.includes(tag))) &&
        allowed.some(
          ({ IPProtocol, ports = ['0-65535'] }: Json) =>
            IPProtocol === 'tcp' && covers(ports, port),
        ),
    );
    return isOpen ? undefined : `no firewall rule opens port ${port}`;
  }
}

export function isRunning({ status }: GcpInstance): boolean {
  return status === 'RUNNING';
}

import type { JsonObject, JsonValue } from '@backstage/types';
import type {
  PuppetHost,
  PuppetModuleVersion,
  PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';
import { formatPath } from '../../shared/findings';
import { isHash, lineageOf, valueOf } from '../parameters';
import type { Module } from './context';

/** The values that one host gets or, without a host, that the cluster gives to all. */
export class View {
  readonly moduleVersion: PuppetModuleVersion;
  readonly host?: PuppetHost;
  /** What the spec itself says at this level. */
  readonly own: JsonObject;
  private readonly merged: JsonObject;

  static ofHosts(spec: PuppetSpec, module: Module): View[] {
    return spec.hosts.map((_, index) => new View(spec, module, index));
  }

  constructor(
    readonly spec: PuppetSpec,
    module: Module,
    private readonly hostIndex = -1,
  ) {
    this.moduleVersion = module.moduleVersion;
    this.host = spec.hosts[hostIndex];
    this.own = this.host ? (this.host.hiera ?? {}) : spec.hiera;
    this.merged = { ...spec.hiera, ...this.own };
  }

  get isServer(): boolean {
    return this.host?.role === 'server';
  }

  get hasKubelet(): boolean {
    return !this.isServer || this.isOn('k8s::server::node_on_server');
  }

  value(key: string): JsonValue | undefined {
    return valueOf(this.merged, key, this.moduleVersion);
  }

  isOn(key: string): boolean {
    return Boolean(this.value(key));
  }

  /** Whether the spec gives this very key. */
  isSet(key: string): boolean {
    return Object.hasOwn(this.merged, key);
  }

  /** The one text, or the texts of a list. */
  texts(key: string): string[] {
    return [this.value(key)].flat().filter(item => typeof item === 'string');
  }

  text(key: string): string {
    return this.texts(key).join(', ');
  }

  mapping(key: string): JsonObject {
    const value = this.value(key);
    return isHash(value) ? value : {};
  }

  /** Of an `arguments` key, however the flag is spelt. */
  flag(key: string, name: string): JsonValue | undefined {
    const flags = this.mapping(key);
    return flags[name] ?? flags[name.replaceAll('_', '-')];
  }

  /** Where the key gets its value or, if nothing sets it, where to set it. */
  pathOf(key: string, ...below: (string | number)[]): string {
    const lineage = lineageOf(key, this.moduleVersion);
    const source = lineage.find(each => this.isSet(each)) ?? lineage.at(-1)!;
    return Object.hasOwn(this.own, source)
      ? this.ownPath(source, ...below)
      : formatPath(['hiera', source, ...below]);
  }

  ownPath(key: string, ...below: (string | number)[]): string {
    const level = this.host ? ['hosts', this.hostIndex] : [];
    return formatPath([...level, 'hiera', key, ...below]);
  }
}

/** How many hosts become Nodes. */
export function nodeCount(cluster: View): number {
  const areServersNodes = cluster.isOn('k8s::server::node_on_server');
  return cluster.spec.hosts.filter(
    ({ role }) => areServersNodes || role === 'node',
  ).length;
}

export function serversOf({ hosts }: PuppetSpec): PuppetHost[] {
  return hosts.filter(({ role }) => role === 'server');
}

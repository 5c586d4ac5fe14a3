import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import { compact, isEmpty, isEqual, sortBy, uniq, uniqBy } from 'lodash';
import type { ReadResult } from '../../provider';
import { warning } from '../../shared/findings';
import {
  child,
  errorAt,
  type SourceNode,
  textOf,
} from '../../shared/sourceTree';
import { listOf } from '../../shared/suggest';
import { keys } from '../data/keys';
import { isHash } from '../parameters';
import { clusterOf, type DataFile } from './dataFiles';
import type { Lookup } from './Expander';
import { findHosts, firstOf } from './hosts';
import {
  checkValues,
  ParameterReader,
  parametersNamed,
  pathOf,
} from './parameters';

type Host = PuppetHost & { hiera: JsonObject };

const urlKey = 'k8s::control_plane_url';

/** Makes one spec of a cluster's files. */
export function assemble(files: DataFile[]): ReadResult {
  const findings: Finding[] = [];
  const reader = new ParameterReader();
  const found = findHosts(files, findings);
  const shared = sortBy(found.shared, ({ path = '' }) =>
    /(^|\/)(common|defaults?|global)\.[^/]*$/.test(path),
  );
  const hostFiles = found.hosts.flatMap(host => host.files);

  const sharedData = dataOf(shared);
  const hostData = dataOf(hostFiles);
  const forAll: Lookup = key =>
    hostData.has(key) ? undefined : sharedData.get(key);
  const hiera = layer(shared, file => reader.read(file, forAll), findings);
  const hosts = found.hosts.map(({ host, files: own }): Host => {
    const data = dataOf(own);
    const lookup: Lookup = key => data.get(key) ?? sharedData.get(key);
    const values = layer(own, file => reader.read(file, lookup), findings);
    return { ...host, hiera: values };
  });
  refuseSeveralClusters(hosts, hostFiles);
  hoist(hosts, hiera, shared.length > 0, findings);

  const used = [...hostFiles, ...shared];
  const manifests = manifestsOf(used, reader, forAll, findings);
  const spec = {
    hosts: hosts.map(({ hiera: own, ...host }) =>
      isEmpty(own) ? host : { ...host, hiera: own },
    ),
    hiera,
    ...(manifests && { manifests }),
  };
  return {
    items: [{ name: nameOf(used), spec }],
    findings: [
      ...checkValues(hiera, ['hiera']),
      ...hosts.flatMap((host, index) =>
        checkValues(host.hiera, ['hosts', index, 'hiera']),
      ),
      ...findings,
      ...mergesIn(used),
      ...reader.findings(),
    ],
  };
}

/** The first file that has a key gives its value. */
function dataOf(files: DataFile[]): Map<string, SourceNode> {
  return new Map([...files].reverse().flatMap(({ data }) => [...data]));
}

function layer(
  files: DataFile[],
  read: (file: DataFile) => JsonObject,
  findings: Finding[],
): JsonObject {
  const winners = dataOf(files);
  const hiera: JsonObject = {};
  for (const file of files) {
    for (const [key, value] of Object.entries(read(file))) {
      const [node, winner] = [file.data.get(key), winners.get(key)];
      if (node === winner) {
        hiera[key] = value;
      } else if (!isEqual(hiera[key], value)) {
        const message = `Line ${node?.line}: Left out this value of ${key}, since line ${winner?.line} sets another. Put first the file that hiera.yaml ranks higher.`;
        findings.push(warning('value-shadowed', pathOf(key), message));
      }
    }
  }
  return hiera;
}

function refuseSeveralClusters(hosts: Host[], files: DataFile[]): void {
  const urls = uniq(
    compact(hosts.map(({ role, hiera }) => role === 'node' && hiera[urlKey])),
  );
  const [, second] = uniqBy(
    compact(files.map(({ data }) => child(data.get(keys.mark), 'cluster'))),
    textOf,
  );
  const node = second ?? (urls.length > 1 && firstOf(files, urlKey));
  if (!node) return;
  throw errorAt(
    node.line,
    'These hosts belong to several clusters. Import the files of one at a time.',
  );
}

/** Moves to the cluster what cannot differ by host and, with no shared file, what all hosts agree on. */
function hoist(
  hosts: Host[],
  hiera: JsonObject,
  hasSharedFile: boolean,
  findings: Finding[],
): void {
  for (const key of uniq(hosts.flatMap(host => Object.keys(host.hiera)))) {
    const parameters = parametersNamed(key);
    const reads = ({ role }: Host): boolean =>
      parameters.some(({ roles }) => roles.includes(role));
    const valueOn = (host: Host): JsonValue | undefined =>
      host.hiera[key] ?? hiera[key];
    const [source] = sortBy(
      hosts.filter(host => valueOn(host) !== undefined),
      host => !reads(host),
      // A server's own URL may well be localhost.
      host => host.role !== (key === urlKey ? 'node' : 'server'),
    );
    const value = valueOn(source);
    const others = hosts.filter(
      host => reads(host) && !isEqual(valueOn(host), value),
    );
    const isPerHost = parameters.some(parameter => parameter.isPerHost);
    const isCommon = !hasSharedFile && others.length === 0;
    if (isPerHost && !isCommon) continue;

    if (others.length > 0) {
      const names = listOf(others.map(({ name }) => name || 'another host'));
      const message = `${key} is the same on every host of a cluster. It is taken from ${source.name || 'the first host'}, though ${names} has another value, or none.`;
      findings.push(warning('value-differs', pathOf(key), message));
    }
    hiera[key] = value;
    hosts.forEach(host => delete host.hiera[key]);
  }
}

function manifestsOf(
  files: DataFile[],
  reader: ParameterReader,
  lookup: Lookup,
  findings: Finding[],
): JsonObject[] | undefined {
  const node = firstOf(files, keys.manifests);
  const value = node && reader.expand(keys.manifests, node, lookup);
  if (!node || value === undefined) return undefined;
  if (!Array.isArray(value) || !value.every(isHash))
    throw errorAt(node.line, `${keys.manifests} must be a list of objects.`);
  const kept = value.filter(({ kind }) => kind !== 'Secret');
  if (kept.length < value.length) {
    const message = `Line ${node.line}: Took the Secrets out of the manifests. A spec holds no secret.`;
    findings.push(warning('secret-removed', 'manifests', message));
  }
  return kept;
}

function mergesIn(files: DataFile[]): Finding[] {
  return files.flatMap(({ data }) => {
    const options = data.get(keys.lookupOptions);
    if (options?.kind !== 'map') return [];
    return [...options.entries].flatMap(([key, option]) => {
      const merge = child(option, 'merge');
      if (!merge || !key.includes('k8s') || textOf(merge) === 'first')
        return [];
      const message = `Line ${merge.line}: Puppet merges ${key} from several files. In a spec, one value replaces the other whole: check that it is complete.`;
      return warning('merge-ignored', 'hiera', message);
    });
  });
}

function nameOf(files: DataFile[]): string {
  const names = [
    textOf(child(firstOf(files, keys.mark), 'cluster')),
    ...files.map(({ path }) => path && clusterOf(path)),
    // Slipway's own has a prefix, and the module's default names no cluster.
    textOf(firstOf(files, 'k8s::etcd_cluster_name'))?.replace(
      /^slipway-|^default$/,
      '',
    ),
  ];
  return names.find(name => name && !name.includes('%{')) ?? '';
}

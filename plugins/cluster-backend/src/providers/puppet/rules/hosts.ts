import type { Finding } from '@slipway/plugin-cluster-common';
import {
  certnameOf,
  type PuppetHost,
  type PuppetSpec,
  puppetSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { escapeRegExp, uniq } from 'lodash';
import { error, formatPath } from '../../shared/findings';
import { dnsLabelSchema } from '../../shared/names';
import { listOf } from '../../shared/suggest';
import { errorUnlessAdopted, type SpecContext } from './context';
import { checkCount, checkEach } from './limits';
import { serversOf, View } from './View';

const longestName = {
  /** The Node's name is also the value of its label kubernetes.io/hostname. */
  node: 63,
  /** Its certificate's common name, at most 64 characters, starts with "system:node:". */
  server: 52,
};

function nameFault({ name, role }: PuppetHost): string | undefined {
  const labels = name.split('.');
  if (name.length > longestName[role]) {
    const holder = role === 'server' ? 'certificate' : 'Node label';
    return `A ${role}'s name has at most ${longestName[role]} characters, or it does not fit its ${holder}.`;
  }
  if (name.endsWith('.')) return 'Leave out the final dot.';
  if (!labels.every(label => dnsLabelSchema.safeParse(label).success)) {
    return 'A host name has only letters, digits and inner hyphens between its dots, as in node1.example.com.';
  }
  if (labels.length < 2 || /^\d+$/.test(labels.at(-1)!)) {
    return "Give the host's fully qualified name, as in node1.example.com, and not a short name or an address.";
  }
  return undefined;
}

/** The certname is the name of the host's data file. */
function isCertname(text: string): boolean {
  return text.length <= 200 && /^[a-z0-9][\w-]*(\.[\w-]+)*$/.test(text);
}

function checkFormat(host: PuppetHost, index: number): Finding[] {
  const fault = nameFault(host);
  const invalid = (field: string, message: string): Finding[] => [
    error('host-name-invalid', formatPath(['hosts', index, field]), message),
  ];
  if (fault) return invalid('name', fault);
  return isCertname(certnameOf(host))
    ? []
    : invalid(
        'certname',
        'A certname has up to 200 letters, digits, hyphens, underscores and single inner dots.',
      );
}

function namesOf(host: PuppetHost): string[] {
  return uniq([host.name, certnameOf(host)]);
}

function allowedBy(patterns: string[]): (name: string) => boolean {
  const expressions = patterns.map(
    pattern =>
      new RegExp(
        `^${pattern.split('*').map(escapeRegExp).join('[^.]*')}$`,
        'i',
      ),
  );
  return name => expressions.some(expression => expression.test(name));
}

function clustersByHost({ otherClusters }: SpecContext): Map<string, string> {
  return new Map(
    otherClusters.flatMap(({ name: cluster, spec }) =>
      (puppetSpecSchema.safeParse(spec).data?.hosts ?? [])
        .flatMap(namesOf)
        .map(name => [name.toLowerCase(), cluster] as const),
    ),
  );
}

/** A certname chooses the machine that gets the data, so it is held to the same rules as a name. */
function checkNames({ hosts }: PuppetSpec, context: SpecContext): Finding[] {
  const isAllowed = allowedBy(context.allowedHosts);
  const kept = new Set(context.previous?.hosts.flatMap(namesOf));
  const elsewhere = clustersByHost(context);
  const seen = new Set<string>();

  const checkName = (name: string, path: string): Finding[] => {
    if (seen.has(name)) {
      const message = `${name} is listed twice. Letter case makes no difference.`;
      return [error('host-duplicate', path, message)];
    }
    seen.add(name);
    if (kept.has(name)) return [];
    if (elsewhere.has(name)) {
      const message = `${name} is in the cluster ${elsewhere.get(name)}. Remove it there first.`;
      return [error('host-in-other-cluster', path, message)];
    }
    const message = `This target does not allow ${name}. It allows: ${listOf(context.allowedHosts)}.`;
    return isAllowed(name) ? [] : [error('host-not-allowed', path, message)];
  };

  return checkEach(hosts, (host, index) => {
    const malformed = checkFormat(host, index);
    if (malformed.length > 0) return malformed;
    return namesOf(host).flatMap(name =>
      checkName(
        name,
        formatPath(['hosts', index, name === host.name ? 'name' : 'certname']),
      ),
    );
  });
}

function checkEtcdMembers(spec: PuppetSpec, context: SpecContext): Finding[] {
  const count = serversOf(spec).length;
  const findings = checkCount('servers', count, 'hosts');
  if (count % 2 === 0) {
    const message = `${count} servers make an etcd cluster that survives no more failures than one of ${count - 1}. Use 1, 3, 5 or 7 servers.`;
    findings.push(
      errorUnlessAdopted(context, 'etcd-members-even', 'hosts', message),
    );
  }
  return findings;
}

export function checkHosts(spec: PuppetSpec, context: SpecContext): Finding[] {
  const findings = checkNames(spec, context);
  if (serversOf(spec).length === 0) {
    const message = 'A cluster needs a host with the role server.';
    return [...findings, error('no-server', 'hosts', message)];
  }
  return new View(spec, context).isOn('k8s::server::manage_etcd')
    ? [...findings, ...checkEtcdMembers(spec, context)]
    : findings;
}

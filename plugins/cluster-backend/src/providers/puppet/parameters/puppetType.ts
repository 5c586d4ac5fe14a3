import type { JsonObject, JsonValue } from '@backstage/types';
import { isPlainObject, memoize } from 'lodash';
import { isIP } from 'node:net';

export interface PuppetType {
  accepts(value: JsonValue | undefined): boolean;
  /** Such as "true or false". */
  words: string;
}

/** A name, number or quoted word, and what follows it in brackets. */
interface Term {
  name: string;
  terms: Term[];
}

const aliases: Record<string, string> = {
  'K8s::CIDR':
    'Variant[Stdlib::IP::Address::CIDR, Array[Stdlib::IP::Address::CIDR, 1]]',
  'K8s::Container_runtimes': "Enum['crio', 'containerd']",
  'K8s::Ensure': "Enum['present', 'absent']",
  'K8s::Firewall': "Enum['iptables', 'firewalld']",
  'K8s::IP_addresses':
    'Variant[Stdlib::IP::Address::Nosubnet, Array[Stdlib::IP::Address::Nosubnet, 1]]',
  'K8s::Native_packaging':
    "Enum['package', 'tarball', 'loose', 'hyperkube', 'manual']",
  'K8s::Node_auth': "Enum['cert', 'token', 'bootstrap']",
  'K8s::Node_role':
    "Enum['node', 'server', 'control-plane', 'etcd-replica', 'none']",
  'K8s::Proxy_auth': "Enum['cert', 'token', 'incluster']",
  'K8s::Proxy_method': "Variant[Enum['on-node', 'in-cluster'], Boolean]",
  'K8s::TLS_altnames':
    'Array[Variant[Stdlib::Fqdn, Stdlib::IP::Address::Nosubnet]]',
};

export function isHash(value: unknown): value is JsonObject {
  return isPlainObject(value);
}

function text(words: string, test: (value: string) => boolean): PuppetType {
  return { words, accepts: value => typeof value === 'string' && test(value) };
}

function isAddress(value: string): boolean {
  return isIP(value) !== 0 && !value.includes('%');
}

function isCidr(value: string): boolean {
  const [, address = '', bits] = /^([^/]+)\/(0|[1-9]\d*)$/.exec(value) ?? [];
  return isAddress(address) && Number(bits) <= (isIP(address) === 4 ? 32 : 128);
}

const anything: PuppetType = { words: 'any value', accepts: () => true };

/** Each is given what stands in its brackets. */
const types: Record<string, (terms: Term[]) => PuppetType> = {
  Any: () => anything,
  Data: () => anything,
  Boolean: () => ({
    words: 'true or false',
    accepts: value => typeof value === 'boolean',
  }),
  String: ([least]) =>
    text(
      least ? 'text that is not empty' : 'text',
      value => value.length >= Number(least?.name ?? 0),
    ),
  Integer: terms => {
    const [least = -Infinity, most = Infinity] = terms.map(({ name }) =>
      Number(name),
    );
    const bounds = ['', ` from ${least}`, ` from ${least} to ${most}`];
    return {
      words: `a whole number${bounds[terms.length]}`,
      accepts: value =>
        Number.isSafeInteger(value) &&
        Number(value) >= least &&
        Number(value) <= most,
    };
  },
  Enum: terms => {
    const choices = terms.map(({ name }) => name.slice(1, -1));
    return text(`one of ${choices.join(', ')}`, value =>
      choices.includes(value),
    );
  },
  Optional: ([term]) => {
    const { words, accepts } = interpret(term);
    return { words, accepts: value => value === null || accepts(value) };
  },
  // In Hiera it is the plain value, which lookup_options converts.
  Sensitive: ([term]) => interpret(term),
  Variant: terms => {
    const choices = terms.map(interpret);
    return {
      words: choices.map(({ words }) => words).join(', or '),
      accepts: value => choices.some(choice => choice.accepts(value)),
    };
  },
  Array: ([term, least]) => {
    const item = term ? interpret(term) : anything;
    const list = least ? 'a list of one or more items' : 'a list';
    return {
      words: item === anything ? list : `${list}, each ${item.words}`,
      accepts: value =>
        Array.isArray(value) &&
        value.length >= Number(least?.name ?? 0) &&
        value.every(item.accepts),
    };
  },
  // The keys of JSON are always text, which is all that the module asks of them.
  Hash: ([, term]) => {
    const item = term ? interpret(term) : anything;
    return {
      words:
        item === anything ? 'a mapping' : `a mapping, each value ${item.words}`,
      accepts: value =>
        isHash(value) && Object.values(value).every(item.accepts),
    };
  },
  'K8s::Bootstrap_token': () =>
    text('16 lower-case letters and digits', value =>
      /^[a-z0-9]{16}$/.test(value),
    ),
  'Stdlib::Fqdn': () =>
    text('a domain name', value =>
      value.split('.').every(label => /^(?!-)[a-z0-9-]+(?<!-)$/i.test(label)),
    ),
  'Stdlib::HTTPUrl': () =>
    text('an http:// or https:// URL', value => /^https?:\/\/.*$/i.test(value)),
  'Stdlib::IP::Address::CIDR': () =>
    text('a range such as 10.0.0.0/16', isCidr),
  'Stdlib::IP::Address::Nosubnet': () =>
    text('an IP address without a prefix length', isAddress),
  'Stdlib::Unixpath': () =>
    text('an absolute path', value => /^\/[^\n\0]*$/.test(value)),
};

function interpret({ name, terms }: Term): PuppetType {
  if (Object.hasOwn(aliases, name)) return interpret(parse(aliases[name]));
  if (Object.hasOwn(types, name)) return types[name](terms);
  throw new Error(`Unknown Puppet type ${name}`);
}

/** Takes one term off the front of the tokens. */
function takeTerm(tokens: string[]): Term {
  const name = tokens.shift();
  if (!name) throw new Error('A Puppet type ends too early');
  const terms: Term[] = [];
  if (tokens[0] === '[') {
    tokens.shift();
    while (tokens.at(0) !== ']') terms.push(takeTerm(tokens));
    tokens.shift();
  }
  return { name, terms };
}

function parse(expression: string): Term {
  return takeTerm(expression.match(/'[^']*'|[\w:]+|[[\]]/g) ?? []);
}

/** Interprets a type expression of the table, such as `Optional[Array[Stdlib::HTTPUrl]]`. */
export const puppetType: (expression: string) => PuppetType = memoize(
  expression => interpret(parse(expression)),
);

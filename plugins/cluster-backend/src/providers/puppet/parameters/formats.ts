import type { JsonValue } from '@backstage/types';
import { isHash } from './puppetType';

interface Fault {
  /** The way from the key's value to the part that is wrong. */
  at: (string | number)[];
  expected: string;
}

type Format = (value: JsonValue | undefined, at: Fault['at']) => Fault[];

/** For a text, or for each text of a list. */
function matching(pattern: RegExp, expected: string): Format {
  const format: Format = (value, at) => {
    if (Array.isArray(value)) {
      return value.flatMap((item, index) => format(item, [...at, index]));
    }
    const fits = typeof value === 'string' && pattern.test(value);
    return fits ? [] : [{ at, expected }];
  };
  return format;
}

function mapping(ofKey: Format, ofValue: Format): Format {
  return (value, at) =>
    Object.entries(isHash(value) ? value : {}).flatMap(([key, item]) => [
      ...ofKey(key, [...at, key]),
      ...ofValue(item, [...at, key]),
    ]);
}

/** Flags are joined by spaces between the double quotes of an environment file, which systemd splits again. */
const flagText = matching(
  /^(?!.*["'`$\\])[!-~]*$/,
  'ASCII text without spaces, quotes, backticks, backslashes or $',
);

/** `k8s::format_arguments` fails on a null, except as a flag's whole value. */
const flagValue: Format = (value, at) => {
  if (Array.isArray(value)) {
    return value.flatMap((item, index) => flagValue(item, [...at, index]));
  }
  if (isHash(value)) return mapping(flagText, flagValue)(value, at);
  return flagText(value === null ? value : String(value), at);
};

const labelName = String.raw`[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?`;
const hostLabel = '(?!-)[A-Za-z0-9-]+(?<!-)';
/** The control plane's goes into the API's certificate, for which the module takes only a `Stdlib::Fqdn` or an address. */
const host = String.raw`(${hostLabel}(\.${hostLabel})*|\[[0-9A-Fa-f:]+\])(:\d{1,5})?`;
const segment = String.raw`\w[\w.+-]*`;
/** Ruby's `%` fills these in, and fails on any other name or a lone percent sign. */
const placeholder = String.raw`%\{(version|component|binary|arch|kernel|kernel_ext|k3s_arch|(underscore|dash)_arch_suffix)\}`;

function whole(source: string): RegExp {
  return new RegExp(`^(?:${source})$`);
}

const secretName = matching(
  /^[a-z0-9][a-z0-9.-]{0,252}$/,
  'the name of a Secret',
);

/**
 * The module pastes values into root's shell commands, systemd units and
 * environment files without escaping them, so its own types are not enough.
 */
export const formats = {
  account: matching(
    /^(?!root$)[a-z_][a-z0-9_-]{0,31}$/,
    'the name of a system account other than root',
  ),
  apiUrl: matching(
    whole(`https://${host}/?`),
    'https://, a host and perhaps a port, as in https://api.example.com:6443',
  ),
  domain: matching(/^[a-z0-9][a-z0-9.-]{0,252}$/, 'a lower-case domain name'),
  download: matching(
    whole(String.raw`https?://${host}/([\w.~:/+=@-]|${placeholder})*`),
    'an http:// or https:// URL of letters, digits, ._~:/+=@- and placeholders such as %{version} and %{arch}, without a password or query',
  ),
  flags: mapping(
    matching(/^[a-z][a-z0-9_-]*$/, 'a flag without its dashes, as in max_pods'),
    (value, at) => (value === null ? [] : flagValue(value, at)),
  ),
  folder: matching(
    whole(`/?${segment}(/${segment})*`),
    'a path of letters, digits and ._+-, with no part that starts with a dot',
  ),
  image: matching(
    /^[a-z0-9][a-z0-9._/-]*$/,
    'an image without its registry or tag, as in coredns/coredns',
  ),
  labels: mapping(
    matching(
      whole(`([a-z0-9][a-z0-9.-]{0,252}/)?${labelName}`),
      'the name of a Kubernetes label',
    ),
    matching(whole(`(${labelName})?`), 'the value of a Kubernetes label'),
  ),
  line: matching(/^[\t\P{Cc}]*$/u, 'one line of text'),
  minor: matching(/^\d+\.\d+$/, 'a minor version, as in 1.31'),
  package: matching(whole(segment), 'the name of a package'),
  packageTemplate: matching(
    whole(String.raw`(?![.+-])([\w.+-]|%\{(version|component|arch)\})+`),
    'the name of a package, perhaps with %{version}, %{component} or %{arch}',
  ),
  packageVersion: matching(
    /^(installed|present|latest|\d[\w.:~+-]*)$/,
    'installed, latest or the version of a package',
  ),
  path: matching(
    whole(`(/${segment})+`),
    'an absolute path of letters, digits and ._+-, with no part that starts with a dot',
  ),
  pullSecrets: (value, at) =>
    [value]
      .flat()
      .flatMap((item, index) =>
        isHash(item) && Object.keys(item).length === 1
          ? secretName(item.name, [...at, index, 'name'])
          : [{ at: [...at, index], expected: 'a mapping with just a name' }],
      ),
  registry: matching(
    whole(`${host}(/[a-z0-9._-]+)*`),
    'a registry without a scheme, as in registry.example.com:5000/mirror',
  ),
  tag: matching(
    /^\w[\w.-]{0,127}(@sha256:[0-9a-f]{64})?$/,
    'a tag of letters, digits and ._-, as in v1.2.3',
  ),
  // With an absolute path, epp() would copy any file of the Puppet server into the cluster.
  template: matching(
    whole(String.raw`[a-z]\w*(/${segment})+\.epp`),
    'a template in a module, as in profile/corefile.epp',
  ),
  unit: matching(
    /^\w[\w.@-]*\.(service|socket|target)$/,
    'one systemd unit, as in containerd.service',
  ),
  url: matching(
    whole(String.raw`https?://${host}(/[\w.~:/+-]*)?`),
    'an http:// or https:// URL of letters, digits and ._~:/+-, without a password or query',
  ),
  version: matching(
    /^(0|[1-9]\d{0,3})(\.(0|[1-9]\d{0,3})){2}$/,
    'three numbers without a v, as in 1.31.6',
  ),
  word: matching(whole(segment), 'one word of letters, digits and ._+-'),
} satisfies Record<string, Format>;

export type FormatName = keyof typeof formats;

/** For a value that has its parameter's type. */
export function formatFaults(format: FormatName, value: JsonValue): Fault[] {
  return formats[format](value, []);
}

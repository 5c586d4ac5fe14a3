import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { cloneDeep, get, isObject, pull, snakeCase } from 'lodash';
import { error, formatPath } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { credentialField, holdsSecret, isSecretVariable } from '../credentials';
import { rkeKey } from '../read/keys';

/** Those of RKE's own top-level keys that act on the nodes alone. */
export const settingKeys = [
  'addon_job_timeout',
  'addons',
  'authentication',
  'authorization',
  'cri_dockerd_stream_server_address',
  'cri_dockerd_stream_server_port',
  'dns',
  'enable_cri_dockerd',
  'ignore_docker_version',
  'ingress',
  'kubernetes_version',
  'monitoring',
  'network',
  'prefix_path',
  'private_registries',
  'services',
  'system_images',
  'upgrade_strategy',
  'win_prefix_path',
];

const knownKeys = [...settingKeys, 'cloud_provider', 'machines'];

type Path = (string | number)[];

interface Refusal {
  code: string;
  message: string;
  /** Matches a whole path, whose keys are joined by slashes. */
  at: RegExp;
}

const refusals: Refusal[] = [
  {
    at: /^ssh_(key_path|cert_path|agent_auth)$/,
    code: 'reads-portal-file',
    message:
      "This would use a key on the portal's host. The nodes' SSH key comes from the target. Remove it.",
  },
  {
    at: /^addons_include$/,
    code: 'reads-portal-file',
    message:
      "This would read a file on the portal's host, or fetch an address from there. Paste the manifests into addons.",
  },
  {
    at: /^(bastion_host|private_registries\/\d+\/ecr_?credential_?plugin|services\/etcd\/external_urls)$/i,
    code: 'calls-other-host',
    message:
      "This would bring in a host that is not one of the project's servers. Remove it.",
  },
  {
    at: /^nodes$/,
    code: 'set-by-slipway',
    message:
      'Slipway writes the nodes. Name servers in machines.servers, or ask for machines.pools.',
  },
  {
    at: /^cluster_name$/,
    code: 'set-by-slipway',
    message: "The cluster's name is the request's. Remove it.",
  },
  {
    at: /^services\/[^/]+\/extra_args(_array)?\/(cloud-provider|cloud-config|hostname-override)$/,
    code: 'set-by-slipway',
    message:
      "Slipway sets the cloud provider and the nodes' names itself. Remove it.",
  },
  {
    at: /^cloud_provider\/(?!(name|openstackCloudProvider)$)[^/]+$/,
    code: 'field-unknown',
    message:
      'The options belong in cloud_provider.openstackCloudProvider. Slipway writes the rest.',
  },
  {
    at: /^(restore|rotate_certificates|rotate_encryption_key)$/,
    code: 'not-a-setting',
    message:
      'This is an action, which RKE would repeat on every later change. Remove it.',
  },
  {
    at: /(^|\/)<<$/,
    code: 'field-unknown',
    message: 'A YAML merge key means nothing here. Write the keys out.',
  },
];

/** As `rke config` writes what was not asked for. */
export function isBlank(value: JsonValue | undefined): boolean {
  return isObject(value) ? Object.values(value).every(isBlank) : !value;
}

/** Takes out what RKE must not be given, and names each such field that holds something. */
export function screenFields(
  given: JsonObject,
  { keepCredentials = false } = {},
): {
  spec: JsonObject;
  findings: Finding[];
} {
  const spec = cloneDeep(given);
  const findings: Finding[] = [];

  function screen(parent: JsonObject, path: Path): void {
    for (const [key, value] of Object.entries(parent)) {
      const here = [...path, Array.isArray(parent) ? Number(key) : key];
      const refusal =
        refusalAt(here) ??
        (keepCredentials ? undefined : credentialAt(here, value));
      if (!refusal) {
        if (isObject(value)) screen(value as JsonObject, here);
        continue;
      }
      delete parent[key];
      if (!isBlank(value)) {
        findings.push(error(refusal.code, formatPath(here), refusal.message));
      }
    }
    if (Array.isArray(parent)) pull(parent, undefined);
  }
  screen(spec, []);
  return { spec, findings };
}

function refusalAt(path: Path): Omit<Refusal, 'at'> | undefined {
  const text = path.join('/');
  const refusal = refusals.find(({ at }) => at.test(text));
  if (refusal || path.length > 1 || knownKeys.includes(text)) return refusal;
  return {
    code: 'field-unknown',
    message: `RKE would drop this field without a word. ${suggest(snakeCase(text), knownKeys)}`,
  };
}

/** Refused whole, since what they hold comes with a key or a password. */
const keyedField =
  /^(services\.etcd\.(ca_)?cert|network\.aci_network_provider)$/;

function credentialAt(
  path: Path,
  value: JsonValue | undefined,
): Omit<Refusal, 'at'> | undefined {
  // The cloud provider's options have a check of their own.
  if (path[0] === 'cloud_provider') return undefined;
  const name = path
    .filter(key => typeof key === 'string')
    .map(rkeKey)
    .join('.');
  const refuse = (remedy: string): Omit<Refusal, 'at'> => ({
    code: 'credential-in-spec',
    message: `Everybody who can see the request could read this, so a spec holds no credentials. ${remedy}`,
  });
  if (name === 'addons' && typeof value === 'string' && holdsSecret(value)) {
    return refuse(
      'Remove the Secret, and create it once the cluster is there.',
    );
  }
  // `use_instance_metadata_token: true` is a switch, not a secret.
  const isCredential =
    keyedField.test(name) ||
    (credentialField.test(name) && typeof value !== 'boolean') ||
    (typeof path.at(-1) === 'number' &&
      isSecretVariable(variableOf(name, value)));
  return isCredential ? refuse('Remove it.') : undefined;
}

/** The environment variable to which an entry of the named list gives a value, if any. */
function variableOf(list: string, entry: JsonValue | undefined): string {
  if (list.endsWith('extra_env') && typeof entry === 'string')
    return entry.split('=', 1)[0];
  return list.endsWith('extra_envs') && get(entry, 'value')
    ? String(get(entry, 'name'))
    : '';
}

import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { cloneDeep, isObject, snakeCase } from 'lodash';
import { error, formatPath } from '../../shared/findings';
import { suggest } from '../../shared/suggest';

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
    at: /^(private_registries\/\d+\/password|services\/etcd\/(ca_cert|cert|key|backup_config\/s3backupconfig\/(access|secret)_key)|services\/kube-api\/secrets_encryption_config\/custom_config|network\/(weave_network_provider\/password|aci_network_provider))$/,
    code: 'credential-in-spec',
    message:
      'Everybody who can see the request could read this, so a spec holds no credentials. Remove it.',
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

  function screen(parent: JsonObject, path: (string | number)[]): void {
    for (const [key, value] of Object.entries(parent)) {
      const here = [...path, Array.isArray(parent) ? Number(key) : key];
      const refusal = refusalAt(here);
      if (
        !refusal ||
        (keepCredentials && refusal.code === 'credential-in-spec')
      ) {
        if (isObject(value)) screen(value as JsonObject, here);
        continue;
      }
      delete parent[key];
      if (!isBlank(value)) {
        findings.push(error(refusal.code, formatPath(here), refusal.message));
      }
    }
  }
  screen(spec, []);
  return { spec, findings };
}

function refusalAt(path: (string | number)[]): Omit<Refusal, 'at'> | undefined {
  const text = path.join('/');
  const refusal = refusals.find(({ at }) => at.test(text));
  if (refusal || path.length > 1 || knownKeys.includes(text)) return refusal;
  return {
    code: 'field-unknown',
    message: `RKE would drop this field without a word. ${suggest(snakeCase(text), knownKeys)}`,
  };
}

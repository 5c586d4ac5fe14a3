import { looksLikeHcl } from '../../shared/hcl/syntax';
import { looksLikeCloudConf } from '../../shared/openstack/cloudProvider';

export type Format =
  'cluster.yml' | 'cloud.conf' | 'clouds.yaml' | 'openrc' | 'rkestate';

const ownKeys = [
  'nodes',
  'machines',
  'kubernetes_version',
  'cloud_provider',
  'cloudProvider',
  'rancher_kubernetes_engine_config',
  'rancherKubernetesEngineConfig',
  'openstackCloudProvider',
  'openstack_cloud_provider',
  'load_balancer',
  'block_storage',
];
/** Kubernetes objects, Rancher's specs, Reclass classes and Terraform's JSON. */
const foreignKeys = [
  'apiVersion',
  'kind',
  'spec',
  'classes',
  'parameters',
  '_param',
  'resource',
  'terraform_version',
];

/**
 * Tells a file's format without parsing it, so that a broken `cluster.yml`
 * gets its cause from here, and another provider's file from there.
 */
export function recognize(text: string): Format | undefined {
  if (looksLikeHcl(text)) return undefined;
  if (looksLikeCloudConf(text)) return 'cloud.conf';
  const keys = /^\s*\{\s*"/.test(text) ? topJsonKeys(text) : topYamlKeys(text);
  const has = (key: string): boolean => keys.has(key);
  if (foreignKeys.some(has)) return undefined;
  if (ownKeys.some(has)) return 'cluster.yml';
  if (has('global') && /^[ \t]+auth[-_]url:/m.test(text)) return 'cluster.yml';
  if (has('clouds')) return 'clouds.yaml';
  if (has('desiredState') || has('currentState')) return 'rkestate';
  return /^[ \t]*(export[ \t]+|\$env:)?OS_AUTH_URL[ \t]*=/m.test(text)
    ? 'openrc'
    : undefined;
}

/** The least indented, since a pasted block often keeps its indentation. */
function topYamlKeys(text: string): Set<string> {
  const keys = new Set<string>();
  let least = Infinity;
  for (const [, { length }, key] of text.matchAll(
    /^([ \t]*)["']?([\w-]+)["']?[ \t]*:(?=\s|$)/gm,
  )) {
    if (length < least) keys.clear();
    least = Math.min(least, length);
    if (length === least) keys.add(key);
  }
  return keys;
}

function topJsonKeys(text: string): Set<string> {
  const keys = new Set<string>();
  let depth = 0;
  for (const [token, key, colon] of text.matchAll(
    /"((?:[^"\\\n]|\\.)*)"?(\s*:)?|[[\]{}]/g,
  )) {
    if ('[{'.includes(token)) depth++;
    else if (']}'.includes(token)) depth--;
    else if (colon && depth === 1) keys.add(key);
  }
  return keys;
}

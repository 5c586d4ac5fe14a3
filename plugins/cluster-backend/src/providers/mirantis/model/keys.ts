/** In the order in which they are written. */
export const keys = {
  enabled: 'kubernetes_cloudprovider_enabled',
  type: 'kubernetes_cloudprovider_type',
  user: 'kubernetes_openstack_provider_cloud_user',
  password: 'kubernetes_openstack_provider_cloud_password',
  authUrl: 'kubernetes_openstack_provider_cloud_auth_url',
  tenant: 'kubernetes_openstack_provider_cloud_tenant_id',
  domain: 'kubernetes_openstack_provider_cloud_domain_id',
  region: 'kubernetes_openstack_provider_cloud_region',
  subnet: 'kubernetes_openstack_provider_lbaas_subnet_id',
  floatingNetwork: 'kubernetes_openstack_provider_floating_net_id',
} as const;

export const allKeys: string[] = Object.values(keys);

/** Those that a spec holds. The target supplies the others. */
export const specKeys = [keys.subnet, keys.floatingNetwork] as const;

/** In a plan's changes and findings. */
export function pathOf(key: string): string {
  return `_param.${key}`;
}

export const clustersFolder = 'classes/cluster';

export function initPathOf(name: string): string {
  return `${clustersFolder}/${name}/kubernetes/init.yml`;
}

/** Without Reclass's prefix: `~` overrides in place of merging, and `=` makes a constant. */
export function bareKey(key: string): string {
  return key.replace(/^[~=]/, '');
}

const hosts = {
  control: ['ctl01', 'ctl02', 'ctl03'],
  compute: ['cmp01', 'cmp02'],
};

export function initPathOf(cluster: string): string {
  return `classes/cluster/${cluster}/kubernetes/init.yml`;
}

const hostnames = Object.entries(hosts).flatMap(([role, names]) =>
  names.map(
    (name, index) =>
      `    kubernetes_${role}_node0${index + 1}_hostname: ${name}`,
  ),
);

const defaults = `# Stands in for MCP's system model, which feeds the keys to the Salt formula.
parameters:
  _param:
    kubernetes_cloudprovider_enabled: false
    kubernetes_cloudprovider_type: openstack
    kubernetes_openstack_provider_cloud_user: unset
    kubernetes_openstack_provider_cloud_password: unset
    kubernetes_openstack_provider_cloud_auth_url: unset
    kubernetes_openstack_provider_cloud_tenant_id: unset
    kubernetes_openstack_provider_cloud_domain_id: unset
    kubernetes_openstack_provider_cloud_region: unset
    kubernetes_openstack_provider_lbaas_subnet_id: unset
    kubernetes_openstack_provider_floating_net_id: unset
  kubernetes:
    common:
      cloudprovider:
        enabled: \${_param:kubernetes_cloudprovider_enabled}
        provider: \${_param:kubernetes_cloudprovider_type}
        params:
          username: \${_param:kubernetes_openstack_provider_cloud_user}
          password: \${_param:kubernetes_openstack_provider_cloud_password}
          auth_url: \${_param:kubernetes_openstack_provider_cloud_auth_url}
          tenant_id: \${_param:kubernetes_openstack_provider_cloud_tenant_id}
          domain_id: \${_param:kubernetes_openstack_provider_cloud_domain_id}
          region: \${_param:kubernetes_openstack_provider_cloud_region}
          subnet_id: \${_param:kubernetes_openstack_provider_lbaas_subnet_id}
          floating_net_id: \${_param:kubernetes_openstack_provider_floating_net_id}
`;

function folderOf(cluster: string): [path: string, content: string][] {
  return [
    [
      `classes/cluster/${cluster}/init.yml`,
      `classes:
  - cluster.${cluster}.kubernetes
parameters:
  _param:
    cluster_name: ${cluster}
    cluster_domain: \${_param:cluster_name}.test
    infra_config_hostname: cfg01
`,
    ],
    [
      initPathOf(cluster),
      `classes:
  - system.kubernetes
parameters:
  _param:
    # Each instance is called <host name>.<cluster_domain>.
${hostnames.join('\n')}

    calico_private_network: 192.168.0.0 # for pods
`,
    ],
    [`nodes/ctl01.${cluster}.test.yml`, `classes:\n  - cluster.${cluster}\n`],
  ];
}

/** A small Reclass model, by path, in which none of the clusters has the cloud provider yet. */
export function mcpModel(clusters: string[]): Record<string, string> {
  return Object.fromEntries([
    ['classes/system/kubernetes.yml', defaults],
    ...clusters.flatMap(folderOf),
  ]);
}

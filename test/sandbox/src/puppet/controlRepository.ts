import type { RepositorySeed } from '../git/HostedRepository';

/** A control repository that is ready for the module, with no cluster in it. */
export const controlRepository: RepositorySeed = {
  branch: 'production',
  files: {
    'environment.conf': 'modulepath = site-modules:modules:$basemodulepath\n',
    'hiera.yaml': `---
version: 5
defaults:
  datadir: data
  data_hash: yaml_data
hierarchy:
  - name: Each host, with its secrets
    lookup_key: eyaml_lookup_key
    path: 'nodes/%{trusted.certname}.yaml'
    options:
      pkcs7_private_key: /etc/puppetlabs/puppet/eyaml/private_key.pkcs7.pem
      pkcs7_public_key: /etc/puppetlabs/puppet/eyaml/public_key.pkcs7.pem
  - name: Every host
    path: common.yaml
`,
    'manifests/site.pp': `node default {
  lookup('classes', Array[String], 'unique', []).include
}
`,
    Puppetfile: `mod 'puppet-k8s', '2.0.1'

# What it depends on.
mod 'puppet-archive', '7.1.0'
mod 'puppet-augeasproviders_core', '4.0.1'
mod 'puppet-augeasproviders_sysctl', '3.1.0'
mod 'puppet-firewalld', '5.0.0'
mod 'puppet-kmod', '4.0.1'
mod 'puppet-systemd', '5.2.0'
mod 'puppetlabs-apt', '9.4.0'
mod 'puppetlabs-firewall', '7.0.2'
mod 'puppetlabs-stdlib', '9.6.0'
`,
    'site-modules/profile/manifests/base.pp': `class profile::base (
  String $motd,
) {
  file { '/etc/motd':
    content => "\${motd}\\n",
  }
}
`,
    'data/common.yaml': `---
classes:
  - profile::base
profile::base::motd: This host is a stand-in.
`,
    'data/nodes/spare1.sandbox.test.yaml': `---
# Kept by the storage team. Ask them before you change the disks.
profile::base::motd: 'Spare host, rack 4' # shown at each login
`,
  },
};

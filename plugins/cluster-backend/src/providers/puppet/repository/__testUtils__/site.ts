import type { JsonValue } from '@backstage/types';
import type { PuppetSpec } from '@slipway/plugin-cluster-common/internal';
import fc from 'fast-check';
import type { FileChanges } from '../../../../connectors/git';

export const hostsLevel = `  - name: Hosts
    lookup_key: eyaml_lookup_key
    path: nodes/%{trusted.certname}.yaml
    options: { pkcs7_private_key: /keys/private.pem, pkcs7_public_key: /keys/public.pem }
`;
export const commonLevel = '  - { name: Common, path: common.yaml }\n';

export const hieraOf = (...levels: string[]) =>
  `version: 5\nhierarchy:\n${levels.join('')}`;

export const puppetfile = `mod 'puppet-k8s', '2.0.1'
mod 'puppet-archive', '7.1.0'
mod 'puppet-augeasproviders_core', '4.0.1'
mod 'puppet-augeasproviders_sysctl', '3.1.0'
mod 'puppet-kmod', '4.0.1'
mod 'puppet-systemd', '5.2.0'
mod 'puppetlabs-apt', '9.4.0'
mod 'puppetlabs-stdlib', '9.6.0'
`;

/** A control repository that is ready for a cluster. */
export const siteFiles: FileChanges = {
  'environment.conf': 'modulepath = site-modules:modules:$basemodulepath\n',
  'hiera.yaml': hieraOf(hostsLevel, commonLevel),
  'manifests/site.pp':
    "lookup('classes', Array[String], 'unique', []).include\n",
  Puppetfile: puppetfile,
  'data/common.yaml': 'ntp::servers: [ntp.example.com]\n',
};

export const spec: PuppetSpec = {
  hosts: [
    { name: 'cp1.example.com', role: 'server' },
    { name: 'cp2.example.com', role: 'server' },
    { name: 'cp3.example.com', role: 'server' },
    { name: 'w1.example.com', role: 'node' },
    { name: 'w2.example.com', role: 'node', certname: 'w2.internal' },
  ],
  hiera: {
    'k8s::version': '1.31.6',
    'k8s::control_plane_url': 'https://api.example.com:6443',
    'k8s::container_manager': 'containerd',
    'k8s::server::resources::manage_flannel': false,
  },
};

/** Pieces that Hiera, eyaml, Ruby or YAML would take for something else. */
const traps = [
  ...[
    '%{',
    '%',
    '{',
    '}',
    '%{facts.os}',
    "%{lookup('classes')}",
    "%{literal('%')}",
    'ENC[',
    'ENC[PKCS7,AA==]',
    ']',
  ],
  ...[
    'oFF',
    'yEs',
    'nULL',
    '~',
    'y',
    '1,000',
    '1.30',
    '0o7',
    '010',
    '1:30',
    '2001-02-03',
    '.iNf',
    ':symbol',
    '<<',
    '=',
  ],
  ...[
    ' ',
    '\n',
    '\r\n',
    '\t',
    '#',
    ': ',
    '- ',
    '"',
    "'",
    '\\',
    '*a',
    '!',
    '---',
    '\u0085',
    '\u2028',
    '\ufeff',
    '\0',
    'é',
    '🙂',
    'a',
  ],
];

export const trickyText = fc
  .array(fc.constantFrom(...traps), { maxLength: 4 })
  .map(pieces => pieces.join(''));

export const trickyValue = fc.letrec<{ value: JsonValue }>(tie => ({
  value: fc.oneof(
    { maxDepth: 3 },
    trickyText,
    fc.constantFrom(null, true, false, 0, -7, 1.5, 1e-7, 1e21),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(trickyText, tie('value'), {
      maxKeys: 3,
      noNullPrototype: true,
    }),
  ),
})).value;

/** Each trap alone, as a key and as a value, and then seeded mixtures. */
export const trickySamples = () => [
  ...traps.map(text => ({ [text]: text })),
  { '<<': { merged: true } },
  ...fc.sample(trickyValue, { seed: 6, numRuns: 500 }),
];

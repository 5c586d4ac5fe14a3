import type { JsonObject } from '@backstage/types';
import type {
  PuppetHost,
  PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';
import fc from 'fast-check';
import { mapValues, pickBy } from 'lodash';
import { parse } from 'yaml';
import type { FileChanges } from '../../../connectors/git';
import type { WantedState } from '../data';
import { keys, profileClass, sealedKeysByRole, secretKeys } from '../data/keys';
import {
  checkRepository,
  editsFor,
  markedHosts,
  previewFiles,
  removalOf,
  secretsIn,
} from '.';
import {
  commonLevel,
  hieraOf,
  hostsLevel,
  puppetfile,
  siteFiles,
  spec,
  trickyText,
  trickyValue,
} from './__testUtils__/site';
import { snapshotOf } from './__testUtils__/snapshotOf';
import { HieraFile } from './HieraFile';

const cluster = { name: 'shop', id: 'id-1' };
const state: WantedState = { cluster, moduleVersion: 2, spec };
const sealed = Object.fromEntries(
  Object.values(sealedKeysByRole)
    .flat()
    .map(key => [key, `ENC[PKCS7,${key}]`]),
);
const [cp1, w1, w2, w3] = [
  'cp1.example.com',
  'w1.example.com',
  'w2.internal',
  'w3.example.com',
].map(certname => `data/nodes/${certname}.yaml`);
const profile = 'site-modules/profile/manifests/slipway_k8s.pp';

const edits = async (
  files: FileChanges,
  changes: Partial<WantedState> = {},
  secrets = sealed,
) => editsFor(await snapshotOf(files), { ...state, ...changes }, secrets);
const written = async (
  files: FileChanges,
  changes: Partial<WantedState> = {},
) => ({
  ...files,
  ...(await edits(files, changes)),
});
const removed = async (
  files: FileChanges,
  hosts = spec.hosts,
  from = cluster,
) =>
  pickBy({
    ...files,
    ...(await removalOf(await snapshotOf(files), from, hosts, {
      dropProfile: true,
    })),
  });
const findings = async (
  files: FileChanges,
  changes: Partial<WantedState> = {},
) => checkRepository(await snapshotOf(files), { ...state, ...changes });
const dataOf = (files: FileChanges, path: string) =>
  parse(`${files[path]}`, { version: '1.1' });
const withHiera = (hiera: JsonObject): PuppetSpec => ({
  ...spec,
  hiera: { ...spec.hiera, ...hiera },
});

describe('a cluster that Slipway builds', () => {
  let built: FileChanges;
  beforeAll(async () => {
    built = await written(siteFiles);
  });

  it('gives a server its peers, its names and every key', () => {
    expect(dataOf(built, cp1)).toMatchObject({
      classes: [profileClass],
      'k8s::role': 'server',
      'k8s::server::etcd_servers': [1, 2, 3].map(
        n => `https://cp${n}.example.com:2379`,
      ),
      'k8s::server::etcd::setup::etcd_name': 'cp1.example.com',
      'k8s::server::etcd::setup::initial_cluster': [2, 3].map(
        n => `cp${n}.example.com=https://cp${n}.example.com:2380`,
      ),
      'k8s::server::tls::api_addn_names': expect.arrayContaining([
        'api.example.com',
      ]),
      'k8s::server::resources::manage_flannel': false,
      [keys.caKey]: sealed[keys.caKey],
      lookup_options: { [keys.caKey]: { convert_to: 'Sensitive' } },
    });
    expect(built[cp1]).not.toMatch(/node_token|generate_ca/);
  });

  it('gives a node, by its certname, the token and no key of a server', () => {
    expect(
      Object.keys(dataOf(built, w2)).filter(key => secretKeys.includes(key)),
    ).toEqual([keys.nodeToken]);
    expect(built[w2]).not.toContain('k8s::server::');
  });

  it('names a discovery tag of its own in place of the members', async () => {
    const files = await written(siteFiles, {
      spec: withHiera({ 'k8s::puppetdb_discovery': true }),
    });
    expect(dataOf(files, w1)['k8s::puppetdb_discovery_tag']).toBe(
      'slipway-shop',
    );
    expect(dataOf(files, cp1)['k8s::etcd_cluster_name']).toBe('slipway-shop');
    expect(files[cp1]).not.toMatch(/etcd_servers|initial_cluster/);
  });

  it("is out of another cluster's discovery with a static list too", () => {
    expect(dataOf(built, cp1)).toMatchObject({
      'k8s::puppetdb_discovery_tag': 'slipway-shop',
      'k8s::etcd_cluster_name': 'slipway-shop',
    });
  });

  it('does not give a new host the file of one that leaves', async () => {
    const [leaving] = spec.hosts.slice(4);
    const hosts = spec.hosts.with(4, { ...leaving, name: 'w9.example.com' });
    await expect(
      edits(built, { spec: { ...spec, hosts }, leaving: [leaving] }),
    ).rejects.toThrow(`w9.example.com and w2.example.com would share ${w2}`);
  });

  it('is adopted only under its own name, and retired by no other', async () => {
    const adoption = (name: string) => ({
      cluster: { name, id: 'id-2' },
      adopted: { before: spec },
    });
    expect(await edits(built, adoption('shop'))).toEqual({});
    await expect(edits(built, adoption('web'))).rejects.toThrow(
      'into the cluster "shop"',
    );
    expect(await edits(built, { ...adoption('web'), isRetired: true })).toEqual(
      {},
    );
  });

  it('needs no edit once it is there, in whatever order the hosts are', async () => {
    const reversed = { ...spec, hosts: spec.hosts.toReversed() };
    expect(await edits(built, { spec: reversed })).toEqual({});
    expect(await previewFiles(await snapshotOf(built), state)).toEqual([]);
  });

  it("previews neither a secret nor others' keys", async () => {
    const head = await snapshotOf({
      ...built,
      [w1]: `${built[w1]}db::password: hunter2\n`,
    });
    const files = await previewFiles(head, {
      ...state,
      spec: withHiera({ 'k8s::manage_repo': false }),
    });
    expect(files.find(({ path }) => path === w1)?.content).toContain(
      'k8s::manage_repo: false',
    );
    expect(JSON.stringify(files)).not.toMatch(/hunter2|ENC\[/);
    expect(await secretsIn(head, spec.hosts)).toEqual(['hunter2']);
  });

  it('is never written without its secrets', async () => {
    await expect(editsFor(await snapshotOf(siteFiles), state)).rejects.toThrow(
      'secrets',
    );
  });

  it('changes one line for a new token', async () => {
    const changes = await edits(
      built,
      {},
      { ...sealed, [keys.nodeToken]: 'ENC[PKCS7,new]' },
    );
    const expected = (path: string) =>
      `${built[path]}`.replace(sealed[keys.nodeToken], 'ENC[PKCS7,new]');
    expect(changes).toEqual({ [w1]: expected(w1), [w2]: expected(w2) });
  });

  it('holds the nodes back while the servers upgrade', async () => {
    const next = withHiera({ 'k8s::version': '1.32.2' });
    const versions = { 'w1.example.com': '1.31.6', 'w2.example.com': '1.31.6' };
    const first = await written(built, { spec: next, versions });
    expect(first[w1]).toBe(built[w1]);
    expect(dataOf(first, cp1)['k8s::version']).toBe('1.32.2');
    expect(await written(first, { spec: next })).toEqual(
      mapValues(built, text => `${text}`.replace('1.31.6', '1.32.2')),
    );
  });

  it('tells a leaving node to go, and takes its token', async () => {
    const changes = await edits(built, {
      spec: { ...spec, hosts: spec.hosts.slice(0, 4) },
      leaving: spec.hosts.slice(4),
    });
    expect(Object.keys(changes)).toEqual([w2]);
    expect(dataOf(changes, w2)).toMatchObject({
      'k8s::ensure': 'absent',
      classes: [profileClass],
    });
    expect(changes[w2]).not.toContain('node_token');
  });

  it('retires its servers without their keys, and no host that it never had', async () => {
    const changes = await editsFor(
      await snapshotOf({ ...built, [w1]: null, Puppetfile: null }),
      { ...state, isRetired: true },
    );
    expect(Object.keys(changes)).not.toContain(w1);
    expect(dataOf(changes, cp1)).toMatchObject({
      'k8s::ensure': 'absent',
      'k8s::server::manage_resources': false,
      'k8s::server::tls::ensure': 'absent',
    });
    expect(changes[cp1]).not.toContain('_key');
  });

  it('keeps the profile while a host uses it', async () => {
    const files = await removed(built, spec.hosts.slice(0, 4));
    expect(Object.keys(files)).toEqual([
      ...Object.keys(siteFiles),
      w2,
      profile,
    ]);
  });

  it('is left alone by another cluster of the same name', async () => {
    const other = { ...cluster, id: 'id-2' };
    const head = await snapshotOf(built);
    expect(await removed(built, spec.hosts, other)).toEqual(built);
    expect(await markedHosts(head, other, spec.hosts)).toEqual([]);
    expect(await markedHosts(head, cluster, spec.hosts)).toHaveLength(5);
    await expect(edits(built, { cluster: other })).rejects.toThrow(
      'into the cluster "shop"',
    );
  });

  it.each([
    ['comments', '---\n# Ours.\nmotd: hi # greeting\n\n# The end.\n'],
    ['CRLF', '# Ours.\r\nmotd: hi\r\nclasses:\r\n  - base # first\r\n'],
    ['no last line break', 'motd: hi'],
    ['an unindented list', 'classes:\n- base\n# - old\nmotd: hi\n'],
    [
      'brackets',
      'classes: [base, ntp] # two\nlookup_options: { a: { merge: deep } }\n',
    ],
    [
      'other lookup_options',
      'lookup_options:\n  "^a.*":\n    merge: deep # all\nmotd: |\n  hi\n',
    ],
    ['a list among its classes', 'a: &a [x, z]\nclasses:\n  - *a\n'],
    ['an indented root and an end', '---\n  motd: hi\n...\n'],
    ['only a comment', '# Nothing yet.\n'],
    [
      'anchors and a k8s:: key',
      'a: &x { b: 1 }\nc: *x\nk8s::purge_manifests: no\n',
    ],
  ])('shares a file with %s, and leaves it as it was', async (_, text) => {
    const before = { ...siteFiles, [w1]: text };
    const files = await written(before);
    const lineBreaks = new Set(`${files[w1]}`.match(/\r?\n/g));
    expect(lineBreaks.size).toBe(1);
    expect(dataOf(files, w1).classes).toEqual([
      ...(dataOf(before, w1)?.classes ?? []),
      profileClass,
    ]);
    expect(await removed(await written(files, { isRetired: true }))).toEqual(
      before,
    );
  });

  it.each([
    ['an empty mapping', '--- {}\n', {}],
    ['JSON', '{"motd": "hi", "port": 22}\n', { motd: 'hi', port: 22 }],
    ['an empty classes', 'classes:\nmotd: hi\n', { motd: 'hi' }],
    ['a byte order mark', '\ufeffmotd: hi\n', { motd: 'hi' }],
  ])('writes into a file with %s', async (_, text, others) => {
    const files = await written({ ...siteFiles, [w1]: text });
    expect(dataOf(files, w1)).toEqual({ ...dataOf(built, w1), ...others });
  });
});

describe('an adopted cluster', () => {
  const site = {
    ...siteFiles,
    'hiera.yaml': hieraOf(
      '  - { name: Hosts, path: "nodes/%{facts.networking.fqdn}.yaml" }\n',
      commonLevel,
    ),
    'manifests/site.pp': null,
    'data/common.yaml':
      'k8s::version: 1.31.6\nk8s::container_manager: containerd\n',
    [cp1]:
      'classes: [role::cp]\nk8s::server::generate_ca: true\nk8s::server::resources::manage_flannel: false # Cilium\n',
    [w1]: 'classes: [role::worker]\nk8s::node::node_token: puppet.abcdefgh12345678\nlookup_options:\n  k8s::node::node_token: { convert_to: Sensitive }\n',
  };
  const before = { ...spec, hosts: [spec.hosts[0], spec.hosts[3]] };
  const adopted = { spec: before, adopted: { before } };
  const change = (hiera: JsonObject) => ({
    ...adopted,
    spec: {
      ...before,
      hiera: JSON.parse(JSON.stringify({ ...before.hiera, ...hiera })),
    },
  });

  it('needs no edit', async () => {
    expect(await edits(site, adopted)).toEqual({});
  });

  it('gets only the key that changes, in its place', async () => {
    const changes = await edits(
      site,
      change({ 'k8s::server::resources::manage_flannel': true }),
    );
    expect(Object.keys(changes)).toEqual([cp1]);
    expect(`${changes[cp1]}`.split(keys.mark)[0]).toBe(
      site[cp1].replace('false', 'true'),
    );
  });

  it("loses a key of a host's file, and says where another would remain", async () => {
    const changes = await edits(
      site,
      change({ 'k8s::server::resources::manage_flannel': undefined }),
    );
    expect(changes).toEqual({
      [cp1]: 'classes: [role::cp]\nk8s::server::generate_ca: true\n',
    });
    await expect(
      edits(site, change({ 'k8s::container_manager': undefined })),
    ).rejects.toThrow(
      'data/common.yaml sets k8s::container_manager, which would stay',
    );
  });

  it("gives a new node another's classes and token, unseen, until it is removed", async () => {
    const host: PuppetHost = { name: 'w3.example.com', role: 'node' };
    const grown = { ...before, hosts: [...before.hosts, host] };
    const files = await written(site, { ...adopted, spec: grown });
    expect(dataOf(files, w3)).toMatchObject({
      ...dataOf(site, w1),
      'k8s::version': '1.31.6',
    });
    const preview = await previewFiles(await snapshotOf(site), {
      ...state,
      ...adopted,
      spec: grown,
    });
    expect(preview).toEqual([
      { path: w3, content: expect.not.stringContaining('abcdefgh') },
    ]);
    expect(
      await edits(files, { spec: grown, adopted: { before: grown } }),
    ).toEqual({});
    expect(await removed(files, [host])).toEqual(pickBy(site));
  });

  it('stays absent after its removal, since the site still classifies it', async () => {
    const files = await removed(
      await written(site, { ...adopted, isRetired: true }),
    );
    expect(files[w1]).toBe(`${site[w1]}k8s::ensure: "absent"\n`);
    expect(files[cp1]).not.toContain('tls::ensure');
  });

  it("gives a new node none of a server's keys, and sees what keeps it out", async () => {
    const host: PuppetHost = { name: 'w3.example.com', role: 'node' };
    const grown = {
      ...adopted,
      spec: { ...before, hosts: [...before.hosts, host] },
    };
    const files = { ...site, [w1]: `${site[w1]}${keys.tokenSecret}: x\n` };
    expect((await edits(files, grown))[w3]).not.toContain('k8s::server::');
    await expect(
      edits({ ...site, [w3]: 'k8s::ensure: absent\n' }, grown),
    ).rejects.toThrow('keeps Kubernetes off the host');
  });

  it('takes no manifests', async () => {
    const found = await findings(site, {
      ...adopted,
      spec: { ...before, manifests: [{ kind: 'Namespace' }] },
    });
    expect(found.map(({ code }) => code)).toEqual(['manifests-unsupported']);
  });
});

describe('checkRepository', () => {
  const sitePp = (text: string) => ({ 'manifests/site.pp': text });
  const hiera = (...levels: string[]) => ({ 'hiera.yaml': hieraOf(...levels) });
  const common = (text: string) => ({ 'data/common.yaml': text });
  const modules = (from: string | RegExp, to: string) => ({
    Puppetfile: puppetfile.replace(from, to),
  });
  const above = (path: string) =>
    hiera(`  - { name: Above, path: "${path}" }\n`, hostsLevel);

  it.each<[string, FileChanges]>([
    ['a ready repository', {}],
    [
      'CRLF and a byte order mark in its code',
      mapValues(siteFiles, (text, path) =>
        `${path.endsWith('.yaml') ? '' : '\ufeff'}${text}`.replaceAll(
          '\n',
          '\r\n',
        ),
      ),
    ],
    [
      'hiera_include in the default node',
      sitePp(
        "node 'db' { include db }\nnode default {\n hiera_include('classes') # }\n}",
      ),
    ],
    [
      'a node block that matches by pattern',
      sitePp(
        "node /^(cp|w)\\d{1,2}\\./ { include lookup('classes', { merge => unique }) }",
      ),
    ],
    [
      'a merge in lookup_options',
      {
        ...sitePp("include lookup('classes')"),
        ...common(
          'classes: [base]\nlookup_options: { classes: { merge: unique } }',
        ),
      },
    ],
    [
      'the module from Git',
      modules(
        /.*k8s.*/,
        "mod 'k8s', # ours\n  :git => 'https://git.example/k8s#x',\n  :tag => 'v2.0.1'",
      ),
    ],
    [
      'the module in the repository',
      {
        ...modules(/.*k8s.*/, ''),
        'site-modules/k8s/metadata.json': '{"version": "2.0.1"}',
      },
    ],
    ['an anchor in wide use', common(`a: &a 1\nb: [${'*a, '.repeat(200)}]`)],
    [
      "another cluster's discovery names",
      common('k8s::etcd_cluster_name: old'),
    ],
    [
      'encrypted levels that no fact leads from to a host',
      hiera(
        hostsLevel,
        hostsLevel.replace(
          'nodes/%{trusted.certname}',
          'roles/%{trusted.extensions.pp_role}',
        ),
        hostsLevel.replace(
          'nodes/%{trusted.certname}.',
          'os/%{facts.os.name}.e',
        ),
        hostsLevel.replace('nodes/', 'sites/%{facts.site}/'),
      ),
    ],
    [
      "a higher level for another host's short name",
      {
        ...above('first/%{facts.networking.hostname}.yaml'),
        'data/first/db.yaml': 'k8s::role: none',
      },
    ],
    ['a lower level with the same key', common('k8s::version: 1.28.0')],
    [
      'a higher level for another host',
      {
        ...above('first/%{trusted.certname}.yaml'),
        'data/first/db.yaml': 'k8s::role: none',
      },
    ],
  ])('accepts %s', async (_, files) => {
    expect(await findings({ ...siteFiles, ...files })).toEqual([]);
  });

  it.each<[string, FileChanges, string]>([
    [
      'no hiera.yaml',
      { 'hiera.yaml': null },
      'error: The repository has no hiera.yaml',
    ],
    [
      'Hiera 3',
      { 'hiera.yaml': ':backends: [yaml]' },
      'error: hiera.yaml does not say "version: 5"',
    ],
    [
      'no level for hosts',
      hiera(commonLevel),
      'error: hiera.yaml has no encrypted level',
    ],
    [
      'secrets chosen by a fact',
      hiera(hostsLevel.replace('trusted.certname', '::fqdn')),
      'any host can forge',
    ],
    [
      'no private key',
      hiera(hostsLevel.replace(/ +options.*\n/, '')),
      'pkcs7_private_key',
    ],
    [
      'a plain level that comes first',
      above('nodes/%{trusted.certname}.yaml'),
      'before "Hosts" can decrypt',
    ],
    [
      'a level that shows one host to another',
      hiera(hostsLevel, hostsLevel.replace('trusted.certname', 'facts.role')),
      'Other hosts could read',
    ],
    [
      'an encrypted level that a forged fact leads out of',
      hiera(
        hostsLevel,
        hostsLevel.replace('nodes/%{trusted.certname}', 'os/%{facts.os.name}'),
      ),
      'warning: The level "Hosts" of hiera.yaml decrypts data/os/',
    ],
    [
      "a higher level by the host's domain and short name",
      {
        ...above('%{::domain}/%{facts.hostname}.yaml'),
        'data/example.com/w1.yaml': 'k8s::role: none',
      },
      'error: data/example.com/w1.yaml sets k8s::role',
    ],
    [
      'classes that are a mapping',
      { [w1]: 'classes: { base: {} }\n' },
      `error: Slipway adds to "classes" in ${w1}`,
    ],
    [
      'lookup_options that are no mapping',
      { [w1]: 'lookup_options: [a]\n' },
      `error: Slipway adds to "lookup_options" in ${w1}`,
    ],
    [
      "others' lookup_options for Slipway's key",
      { [w1]: `lookup_options: { "${keys.nodeToken}": { merge: first } }\n` },
      `error: ${w1} already sets the lookup_options of`,
    ],
    [
      'a higher level',
      { ...above('all.yaml'), 'data/all.yaml': 'k8s::version: 1.28.0' },
      'error: data/all.yaml sets k8s::version, which overrides',
    ],
    [
      'a higher level by a fact',
      {
        ...above('os/%{facts.os.name}.yaml'),
        'data/os/Debian.yaml': 'k8s::role: none',
      },
      'warning: data/os/Debian.yaml sets k8s::role',
    ],
    [
      'higher lookup_options',
      {
        ...above('all.yaml'),
        'data/all.yaml':
          'lookup_options: { k8s::node::node_token: { merge: first } }',
      },
      'from being Sensitive',
    ],
    [
      'a key of an inner class',
      common('k8s::node::kubelet::token: x'),
      "takes the place of Slipway's k8s::node::node_token",
    ],
    [
      'generate_ca',
      common('k8s::server::generate_ca: yes'),
      'error: data/common.yaml sets k8s::server::generate_ca',
    ],
    [
      "a site's own value",
      common('k8s::cluster_cidr: 10.8.0.0/16'),
      'info: data/common.yaml also sets k8s::cluster_cidr',
    ],
    [
      'a host in a hand-made cluster',
      { [w1]: 'k8s::role: node' },
      `error: ${w1} already sets k8s::role`,
    ],
    [
      'broken YAML',
      { [w1]: 'a: 1\nb: "secret\n  - x: [' },
      `error: ${w1} is not one valid YAML document`,
    ],
    [
      'an anchor on classes',
      { [w1]: 'classes: &all [base]\nothers: *all\n' },
      `error: Slipway cannot edit ${w1}`,
    ],
    [
      'no classification',
      sitePp("# hiera_include('classes')\nnode default {}"),
      'error: manifests/site.pp does not include',
    ],
    [
      'a node block without it',
      sitePp(
        "node 'w2.internal' { }\nnode default { hiera_include('classes') }",
      ),
      'does not include',
    ],
    [
      'a host that no node block matches',
      sitePp("hiera_include('classes')\nnode /example/ { }"),
      'matches w2.internal',
    ],
    [
      'classes that would hide each other',
      { ...sitePp("include lookup('classes')"), ...common('classes: [base]') },
      'would hide each other',
    ],
    [
      'no module',
      modules(/^/, '# '),
      "error: The Puppetfile does not install puppet-k8s. Add: mod 'puppet-k8s', '2.0.1'",
    ],
    [
      'another major version',
      modules('2.0.1', '3.0.0'),
      'error: The repository has puppet-k8s 3.0.0',
    ],
    [
      'no pinned version',
      modules("'2.0.1'", ':latest'),
      'warning: The repository pins no release',
    ],
    [
      'a missing dependency',
      modules(/.*kmod.*/, ''),
      'error: The Puppetfile does not install puppet-kmod',
    ],
    [
      'a dependency out of range',
      modules('5.2.0', '6.5.0'),
      'warning: The repository has puppet-systemd 6.5.0',
    ],
    [
      'modules outside the modulepath',
      modules(/^/, "moduledir 'vendor'\n"),
      'installs into "vendor"',
    ],
    [
      'no folder for own modules',
      { 'environment.conf': null },
      'modulepath = site-modules:modules:$basemodulepath',
    ],
    [
      'profiles from elsewhere',
      modules(/^/, "mod 'profile', git: 'x'\n"),
      'takes the module "profile" from elsewhere',
    ],
    [
      "a class of the profile's name",
      { [profile]: 'class profile::slipway_k8s {}' },
      "is not Slipway's",
    ],
  ])('reports %s', async (_, files, expected) => {
    const found = await findings({ ...siteFiles, ...files });
    expect(
      found.map(({ severity, message }) => `${severity}: ${message}`),
    ).toEqual([expect.stringContaining(expected)]);
  });

  it('reports all that is missing at once', async () => {
    const found = await findings({ 'README.md': 'Empty.' });
    expect(found.map(({ code }) => code)).toEqual(
      expect.arrayContaining([
        'hiera-unusable',
        'module-missing',
        'dependency-missing',
        'classes-not-included',
      ]),
    );
  });

  it("asks for the firewall's module only with a firewall", async () => {
    const found = await findings(siteFiles, {
      spec: withHiera({
        'k8s::manage_firewall': true,
        'k8s::firewall_type': 'firewalld',
      }),
    });
    expect(found).toMatchObject([
      {
        severity: 'error',
        message: expect.stringContaining('puppet-firewalld'),
      },
    ]);
  });

  it('leaves an unknown firewall to the checks of the spec', async () => {
    const unknown = withHiera({
      'k8s::manage_firewall': true,
      'k8s::firewall_type': 'constructor',
    });
    expect(await findings(siteFiles, { spec: unknown })).toEqual([]);
  });

  it("refuses values too large, once escaped, to copy into every host's file", async () => {
    const large = withHiera({
      'k8s::node::kubelet::config': { a: '%{'.repeat(1e5) },
    });
    expect(await findings(siteFiles, { spec: large })).toMatchObject([
      { message: expect.stringContaining('more than 5000000 characters') },
    ]);
  });

  it.each(['../../hiera', 'a/b', '..', '.git', 'a*', ''])(
    'refuses the certname "%s"',
    async certname => {
      await expect(
        edits(siteFiles, {
          spec: { ...spec, hosts: [{ ...spec.hosts[0], certname }] },
        }),
      ).rejects.toThrow("cannot be the name of a host's file");
    },
  );
});

describe('HieraFile', () => {
  const values = fc.dictionary(
    fc.constantFrom('k8s::a', 'k8s::b', 'k8s::c'),
    trickyValue,
    { noNullPrototype: true },
  );
  const others = fc.subarray([
    '# A comment.\n',
    'motd: |\n  Hello\n\n  there\n',
    'list:\n- a # first\n- b: 1\n',
    '\n',
    'empty:\n',
    "flow: { a: [1,\n  2] } # it's fine\n",
  ]);

  it("goes from any values to any others, and back to others' very text", () => {
    fc.assert(
      fc.property(
        others,
        values,
        values,
        trickyText,
        fc.constantFrom('\n', '\r\n'),
        (lines, first, second, key, eol) => {
          const original = `first: 1\n${lines.join('')}`.replaceAll('\n', eol);
          const fileOf = (text: string | null) =>
            HieraFile.decode('host.yaml', Buffer.from(`${text}`));
          const { data } = fileOf(original);
          const stages = [
            first,
            second,
            { 'k8s::a': { ...second, [key]: first } },
            { 'k8s::a': second },
            {},
          ];
          const last = stages.reduce<string | null>((text, stage) => {
            const next = fileOf(text).textWith({ ...data, ...stage });
            expect(parse(`${next}`, { version: '1.1' })).toEqual({
              ...data,
              ...stage,
            });
            return next;
          }, original);
          expect(last).toBe(original);
        },
      ),
      { seed: 6, numRuns: 150 },
    );
  });
});

import fc from 'fast-check';
import { parametersOf, puppetType, valueOf } from '../parameters';
import { checkChange, checkHiera, checkSpec, pathsToReview } from '.';

const resources = 'k8s::server::resources';
const kubeletFlags = 'k8s::node::kubelet::arguments';
const apiFlags = 'k8s::server::apiserver::arguments';
const v2 = { moduleVersion: 2 };
const context: any = {
  moduleVersion: 3,
  allowedHosts: ['*.example.com', '*.b.example.com'],
  otherClusters: [
    {
      name: 'shop',
      spec: {
        hosts: [
          {
            name: 'shop1.example.com',
            certname: 'm7.example.com',
            role: 'node',
          },
        ],
      },
    },
  ],
  offeredVersions: ['1.23.17', '1.28.13', '1.31.6', '1.32.2', '1.33.1'],
};
const server = (name, more = {}) => ({
  name: `${name}.example.com`,
  role: 'server',
  ...more,
});
const node = (name, more = {}) => ({ ...server(name, more), role: 'node' });
const pair = [server('cp1'), node('n1')];
const trio = [server('cp1'), server('cp2'), server('cp3')];
const specOf = (hiera = {}, hosts: any[] = pair, more = {}): any => ({
  hosts,
  hiera: {
    'k8s::version': '1.31.6',
    'k8s::control_plane_url': 'https://api.example.com:6443',
    ...hiera,
  },
  ...more,
});
const withHosts = (...hosts) => specOf({}, hosts);
const onNode = hiera => withHosts(server('cp1'), node('n1', { hiera }));
const withManifests = (...manifests) => specOf({}, pair, { manifests });
const object = (kind, name, more = {}) => ({
  apiVersion: 'v1',
  kind,
  metadata: { name, namespace: 'kube-system' },
  ...more,
});
const check = (spec, more = {}) =>
  checkSpec(spec, { ...context, ...more }).findings;
/** A warning's code is in brackets. */
const codesOf = findings =>
  findings
    .map(({ severity, code }) => (severity === 'error' ? code : `(${code})`))
    .join(' ');

describe('Puppet types', () => {
  it.each<[string, any[], any[]]>([
    ['Boolean', [true, false], ['true', 0, null]],
    ['String[1]', ['a'], ['', 1.3, ['a']]],
    ['Integer[0, 65535]', [0, 65535], [-1, 65536, 1.5, '1']],
    ['Optional[Integer]', [null, -4], ['']],
    ["Enum['on','off']", ['off'], [false, 'OFF']],
    ['Hash[String, String]', [{}, { a: 'b' }], [[], { a: 1 }, null]],
    [
      'K8s::CIDR',
      ['10.0.0.0/8', ['10.0.0.0/8', 'fd00::/56']],
      [
        [],
        '10.0.0.0',
        '10.0.0.0/33',
        '010.0.0.0/8',
        'fe80::%a/64',
        '10.0.0.0/8\n',
      ],
    ],
    ['K8s::IP_addresses', ['10.0.0.1', ['::1']], [[], '10.0.0.1/32']],
    [
      'K8s::TLS_altnames',
      [[], ['A.example.com', '::1']],
      [['*.example.com'], ['a_b'], ['a.'], 'a'],
    ],
    ['K8s::Proxy_method', [false, 'on-node'], ['false']],
    [
      'Optional[Sensitive[K8s::Bootstrap_token]]',
      ['a'.repeat(16)],
      ['A'.repeat(16), `${'a'.repeat(16)}\n`],
    ],
    ['Array[Stdlib::HTTPUrl]', [['HTTPS://a']], [['ftp://a'], 'https://a']],
    ['Stdlib::Unixpath', ['/a/b'], ['a/b', '/a\nb']],
  ])('%s', (expression, good, bad) => {
    const { accepts } = puppetType(expression);
    expect([...good, ...bad].filter(accepts)).toEqual(good);
  });

  it.each(['Float', 'Array[String', ''])(
    'does not guess at "%s"',
    expression => {
      expect(() => puppetType(expression)).toThrow(/Puppet type/);
    },
  );
});

describe.each([2, 3] as const)('the table for %s.x', moduleVersion => {
  const all = [...parametersOf(moduleVersion).values()];
  const settable = all.filter(({ refusal }) => !refusal);
  const keysOf = parameters => parameters.map(({ key }) => key);

  it('has types that can be interpreted, and follows only real keys', () => {
    expect(all.filter(({ type }) => puppetType(type).words)).toHaveLength(
      { 2: 328, 3: 348 }[moduleVersion],
    );
    expect(
      all.filter(
        ({ follows }) => follows && !parametersOf(moduleVersion).has(follows),
      ),
    ).toEqual([]);
  });

  it("accepts the module's own defaults", () => {
    const hiera = Object.fromEntries(
      settable.map(({ key }) => [key, valueOf({}, key, moduleVersion)]),
    );
    expect(checkHiera(hiera, { moduleVersion, path: [] })).toEqual([]);
  });

  it('lets characters of a shell or a unit file only into keys that end up as YAML or JSON', () => {
    const texts = ["'", '"', ' ', '\n', '$', '`', '\\'].flatMap(character =>
      ['a', '/a', 'https://a/', '1.2.3', 'a.service'].map(
        start => `${start}${character}b`,
      ),
    );
    const values = texts.flatMap<any>(text => [
      text,
      [text],
      { a: text },
      { [text]: 'a' },
      { a: { [text]: 1 } },
      { a: [[text]] },
    ]);
    const open = settable.filter(({ key }) =>
      values.some(
        value =>
          checkHiera({ [key]: value }, { moduleVersion, path: [] }).length ===
          0,
      ),
    );
    expect(
      keysOf(open).filter(
        key =>
          !/config$|::coredns::(hosts|corefile_content|template_variables)$/.test(
            key,
          ),
      ),
    ).toEqual([]);
  });

  it('has a person look at every download, image, package, path and flag', () => {
    const chooses =
      /(_template|registry|image|_tag|package(_name|_base|_ensure)?|_path|_target|_service|arguments|_args|(?<!^k8s:):version|_version|user)$/;
    expect(
      keysOf(
        settable.filter(
          ({ key, needsReview }) => chooses.test(key) && !needsReview,
        ),
      ),
    ).toEqual([]);
  });
});

describe('keys', () => {
  it.each<[string, object, RegExp]>([
    [
      'names the nearest key',
      { 'k8s::verison': '1.31.6' },
      /nearest key is k8s::version\./,
    ],
    [
      'finds a name under the wrong class',
      { 'k8s::node_on_server': true },
      /nearest key is k8s::server::node_on_server\./,
    ],
    [
      'knows a key of the other release',
      { 'k8s::repo::crio_version': '1.31' },
      /of puppet-k8s 2.x, and this site runs 3.x/,
    ],
    ['refuses another module', { 'ntp::servers': [] }, /outside k8s::/],
    ['refuses lookup_options', { lookup_options: {} }, /outside k8s::/],
    [
      'refuses a key that every object has',
      JSON.parse('{"__proto__": 1}'),
      /outside k8s::/,
    ],
    [
      'names the expected type',
      { 'k8s::version': 1.3 },
      /must be String\[1\]: text that is not empty\. Put it in quotes/,
    ],
    [
      'spots a quoted Boolean',
      { 'k8s::manage_firewall': 'true' },
      /must be Boolean: true or false\. Leave out the quotes/,
    ],
    [
      'spots a missing list',
      { [`${resources}::coredns::hosts`]: 'a' },
      /Write it as a list/,
    ],
    [
      'lists the choices',
      { 'k8s::container_manager': 'docker' },
      /K8s::Container_runtimes: one of crio, containerd/,
    ],
    [
      'wants a version without its v',
      { 'k8s::version': 'v1.31.6' },
      /three numbers/,
    ],
    ['owns the role', { 'k8s::role': 'node' }, /Slipway works it out/],
    [
      'owns the members of etcd',
      { 'k8s::server::apiserver::etcd_servers': [] },
      /Slipway works it out/,
    ],
    [
      'owns the discovery tag',
      { 'k8s::server::etcd::puppetdb_discovery_tag': 'a' },
      /Slipway works it out/,
    ],
    [
      'lets nobody generate a CA',
      { 'k8s::server::tls::generate_ca': true },
      /generates the CAs/,
    ],
    [
      'owns the token',
      { 'k8s::node::kubelet::token': 'a' },
      /generates the token/,
    ],
    [
      'refuses what is never read',
      { 'k8s::manage_image': true },
      /never uses it/,
    ],
    [
      'refuses what Hiera cannot set',
      { 'k8s::server::etcd::manage_firewall': true },
      /ignores it in Hiera/,
    ],
    [
      'refuses ciphertext',
      { 'k8s::install::crictl::config': { a: ['x ENC[PKCS7,AA==]'] } },
      /would decrypt/,
    ],
    [
      'refuses a private key',
      {
        [`${resources}::coredns::corefile_content`]:
          '-----BEGIN RSA PRIVATE KEY-----',
      },
      /private key/,
    ],
    [
      'keeps templates inside modules',
      { [`${resources}::coredns::template_path`]: 'k8s/../../a.epp' },
      /template in a module/,
    ],
    [
      'refuses a placeholder that the module lacks',
      { 'k8s::native_url_template': 'https://a/%{facts.os}' },
      /placeholders such as/,
    ],
    [
      'refuses a null within a flag',
      { [kubeletFlags]: { a: [null] } },
      /ASCII text/,
    ],
    ['refuses root as the account', { 'k8s::user': 'root' }, /other than root/],
    [
      'wants pull secrets as Kubernetes does',
      { [`${resources}::image_pull_secrets`]: ['a'] },
      /just a name/,
    ],
  ])('%s', (_, hiera, message) => {
    expect(check(specOf(hiera))).toEqual([
      expect.objectContaining({
        severity: 'error',
        message: expect.stringMatching(message),
      }),
    ]);
  });

  it('points at the wrong part of a value', () => {
    const [{ path }] = check(
      onNode({ [kubeletFlags]: { v: 2, a: ['b', 'c d'] } }),
    );
    expect(path).toBe(`hosts[1].hiera["${kubeletFlags}"].a[1]`);
  });

  it('tidies names and empty keys, and leaves %{ as it is', () => {
    const text = {
      [`${resources}::coredns::corefile_content`]: '%{lookup("a")}',
    };
    const typed = specOf({ ...text, 'k8s::uid': null }, [
      { name: ' CP1.Example.com', role: 'server' },
    ]);
    expect(checkSpec(typed, context)).toEqual({
      spec: specOf(text, [server('cp1')]),
      findings: [],
    });
  });
});

describe('a spec', () => {
  const pods = (value, more = {}) =>
    specOf({ 'k8s::cluster_cidr': value, ...more });
  const services = (value, more = {}) =>
    specOf({ 'k8s::service_cluster_cidr': value, ...more });
  const dual = ['10.0.0.0/16', 'fd00::/56'];
  const dualServices = {
    'k8s::service_cluster_cidr': ['10.1.0.0/24', 'fd01::/112'],
  };
  const url = (value, hosts = pair) =>
    specOf({ 'k8s::control_plane_url': value }, hosts);
  const bridge = {
    'k8s::node::manage_simple_cni': true,
    [`${resources}::manage_flannel`]: false,
  };
  const bridged = (...ranges) =>
    specOf(
      bridge,
      pair.map((host, index) => ({
        ...host,
        hiera: { 'k8s::node::simple_cni::pod_cidr': ranges[index] },
      })),
    );
  const old = { 'k8s::version': '1.28.13', 'k8s::manage_repo': false };
  const deep = JSON.parse(`${'['.repeat(60)}${']'.repeat(60)}`);

  it.each<[string, any, string, object?]>([
    ['may have a server and a node', specOf(), ''],
    ['may have three servers', withHosts(...trio), ''],
    ['has known fields only', { ...specOf(), nodes: [] }, 'field-unknown'],
    ['needs a server', withHosts(node('n1')), 'no-server'],
    [
      'needs an odd number of them',
      withHosts(server('a'), server('b')),
      'etcd-members-even',
    ],
    [
      'may be adopted with an even number',
      withHosts(server('a'), server('b')),
      '(etcd-members-even)',
      { isAdopted: true },
    ],
    [
      'has at most seven',
      withHosts(...[...'abcdefghi'].map(name => server(name))),
      'too-large',
    ],
    [
      'may have servers with the same short name',
      withHosts(server('a'), server('a.b'), server('c')),
      '',
    ],
    [
      'names no host twice, in any case',
      withHosts(server('a'), node('A')),
      'host-duplicate',
    ],
    [
      'gives no host the certname of another',
      withHosts(server('a'), node('b', { certname: 'a.example.com' })),
      'host-duplicate',
    ],
    [
      'keeps names in the data folder',
      withHosts(server('../a')),
      'host-name-invalid',
    ],
    [
      'keeps certnames in the data folder',
      withHosts(server('a', { certname: 'a/../b.example.com' })),
      'host-name-invalid',
    ],
    [
      'has no empty certname',
      withHosts(server('a', { certname: '' })),
      'host-name-invalid',
    ],
    [
      'names no address',
      withHosts({ name: '10.0.0.1', role: 'server' }),
      'host-name-invalid',
    ],
    [
      "fits a server's name into its certificate",
      withHosts(server('a'.repeat(41)), node('b'.repeat(41))),
      'host-name-invalid',
    ],
    [
      'keeps to the allowed hosts, label by label',
      withHosts(server('a.c')),
      'host-not-allowed',
    ],
    [
      'keeps certnames to them too',
      withHosts(server('a', { certname: 'db.example.org' })),
      'host-not-allowed',
    ],
    [
      'keeps a host that is no longer allowed',
      specOf(),
      '',
      { allowedHosts: ['x'], previous: specOf() },
    ],
    [
      'takes no host of another cluster',
      withHosts(server('shop1')),
      'host-in-other-cluster',
    ],
    [
      'takes none by its certname',
      withHosts(server('m7')),
      'host-in-other-cluster',
    ],
    [
      'may give a host its own flags',
      onNode({
        [kubeletFlags]: {
          max_pods: 50,
          eviction_hard: 'nodefs.available<10%',
          node_ip: null,
        },
      }),
      '',
    ],
    [
      'gives no host its own version',
      onNode({ 'k8s::version': '1.32.2' }),
      'key-not-per-host',
    ],
    [
      "gives no node a server's key",
      onNode({ 'k8s::server::manage_kubeadm': true }),
      'key-ignored',
    ],

    [
      'needs an offered version',
      specOf({ 'k8s::version': '1.30.1' }),
      'version-not-offered',
    ],
    [
      'keeps the version that it has',
      specOf(),
      '',
      { offeredVersions: [], previous: specOf() },
    ],
    [
      'is adopted at any version',
      specOf(),
      '',
      { offeredVersions: [], isAdopted: true },
    ],
    ['needs 1.24', specOf({ 'k8s::version': '1.23.17' }), 'version-too-old'],
    [
      'has no kube-proxy ahead of the servers',
      specOf({ [`${resources}::kube_proxy_tag`]: 'v1.32.0' }),
      'version-skew',
    ],
    [
      'may hold kube-proxy back',
      specOf({ [`${resources}::kube_proxy_tag`]: 'v1.28.0' }),
      '',
    ],
    ["may use 2.x's download address for old releases", specOf(old), '', v2],
    [
      'needs another for new ones',
      specOf(),
      'download-missing (repository-retired)',
      v2,
    ],
    [
      'may name a mirror',
      specOf({
        'k8s::manage_repo': false,
        'k8s::native_url_template': 'https://mirror/%{binary}',
      }),
      '',
      v2,
    ],

    ['needs a control-plane URL', url(null), 'control-plane-url'],
    ...['a.example.com.', 'a..example.com', 'a-.example.com'].map<
      [string, any, string]
    >(host => [
      `cannot put ${host} into the API's certificate`,
      url(`https://${host}:6443`),
      'format-invalid',
    ]),
    [
      "may have a tab in a line of CoreDNS's hosts",
      specOf({ [`${resources}::coredns::hosts`]: ['192.0.2.1\tdb'] }),
      '',
    ],
    [
      'needs a valid port in it',
      url('https://a.example.com:99999'),
      'control-plane-url',
    ],
    [
      'does not point it at a node',
      url('https://n1.example.com:6443'),
      'control-plane-url',
    ],
    [
      'points it at the port that listens',
      url('https://cp1.example.com'),
      'control-plane-url',
    ],
    ['may point it at its one server', url('https://cp1.example.com:6443'), ''],
    [
      'should not point it at one of three',
      url('https://cp1.example.com:6443', trio),
      '(control-plane-single)',
    ],

    [
      'keeps pods and services apart',
      services('10.0.4.0/24'),
      'network-overlap',
    ],
    [
      'keeps them off the control plane',
      url('https://10.0.0.5:6443'),
      'network-overlap',
    ],
    ['keeps them off loopback', pods('127.0.0.0/16'), 'network-reserved'],
    [
      'should name the start of a range',
      pods('10.0.3.0/16'),
      '(network-host-bits)',
    ],
    ['may be dual stack', pods(dual, dualServices), ''],
    ['should then have dual-stack services', pods(dual), '(dual-stack)'],
    ['has no dual-stack services alone', specOf(dualServices), 'dual-stack'],
    [
      'puts the same family first',
      pods([...dual].reverse(), dualServices),
      'dual-stack',
    ],
    [
      'has one range of a family',
      pods(['10.0.0.0/16', '10.2.0.0/16'], dualServices),
      'dual-stack',
    ],
    ['has a /24 for each node', pods('10.0.0.0/24'), 'network-too-small'],
    ['may have just enough', pods('10.0.0.0/23'), ''],
    [
      'may give nodes less',
      pods('10.0.0.0/24', {
        'k8s::server::controller_manager::arguments': {
          node_cidr_mask_size: 25,
        },
      }),
      '',
    ],
    [
      'has no IPv6 pod range too large to cut',
      pods([dual[0], 'fd00::/32'], dualServices),
      'network-too-large',
    ],
    [
      'has eight service addresses',
      services('10.1.0.0/30'),
      'network-too-small',
    ],
    [
      'has no huge service range before 1.33',
      services('10.128.0.0/11'),
      'network-too-large',
    ],
    [
      'may have one since',
      services('10.128.0.0/11', { 'k8s::version': '1.33.1' }),
      '',
    ],
    [
      'may choose the DNS address',
      specOf({
        'k8s::dns_service_address': '10.1.0.10',
        'k8s::api_service_address': '10.1.0.1',
      }),
      '',
    ],
    [
      'keeps it in the service range',
      specOf({ 'k8s::dns_service_address': '10.2.0.10' }),
      'service-address',
    ],
    [
      "keeps it off the API's",
      specOf({ 'k8s::dns_service_address': '10.1.0.1' }),
      'service-address',
    ],
    [
      'has one for a family',
      specOf({ 'k8s::dns_service_address': ['10.1.0.2', '10.1.0.3'] }),
      'service-address',
    ],
    [
      'gives the API the first address',
      specOf({ 'k8s::api_service_address': '10.1.0.9' }),
      'service-address',
    ],
    [
      'gives no class a range of its own',
      specOf({ 'k8s::server::cluster_cidr': '10.9.0.0/16' }),
      'keys-disagree',
    ],
    [
      'gives none through a flag',
      specOf({ [apiFlags]: { 'service-cluster-ip-range': '10.9.0.0/24' } }),
      'flag-owned',
    ],
    [
      'should spell flags with underscores',
      specOf({ [kubeletFlags]: { 'max-pods': 5 } }),
      '(flag-spelling)',
    ],
    [
      'spells none both ways',
      specOf({ [kubeletFlags]: { 'max-pods': 5, max_pods: 6 } }),
      'flag-spelling',
    ],
    [
      'is told of underscores that become hyphens',
      specOf({ [kubeletFlags]: { node_labels: { a_b: 'c' } } }),
      '(flag-spelling)',
    ],

    [
      'has no control plane in containers',
      specOf({ 'k8s::packaging': 'container' }),
      'packaging-unsupported',
    ],
    [
      'needs a CNI method with hyperkube',
      specOf({ 'k8s::native_packaging': 'hyperkube' }),
      'cni-method',
    ],
    [
      'may give one',
      specOf({
        'k8s::native_packaging': 'hyperkube',
        'k8s::install::cni_plugins::method': 'tarball',
      }),
      '',
    ],
    [
      'is told that packages are not pinned',
      specOf({ 'k8s::native_packaging': 'package' }),
      '(version-not-pinned)',
    ],
    [
      'needs the container manager with 2.x',
      specOf({ ...old, 'k8s::manage_container_manager': false }),
      'container-manager-needed',
      v2,
    ],
    [
      'does not with 3.x',
      specOf({ 'k8s::manage_container_manager': false }),
      '',
    ],
    [
      'does not move the port of the clients alone',
      specOf({ 'k8s::server::api_port': 8443 }),
      'api-port',
    ],
    [
      'may move the listener with it',
      specOf({
        'k8s::server::api_port': 8443,
        [apiFlags]: { secure_port: 8443 },
      }),
      '',
    ],
    [
      "is told of flannel's port",
      specOf({ 'k8s::manage_firewall': true }),
      '(firewall-closed)',
    ],
    [
      'needs a host that runs pods',
      specOf({ 'k8s::server::node_on_server': false }, trio),
      'no-node',
    ],
    ['needs etcd', specOf({ 'k8s::manage_etcd': false }), 'part-needed'],
    [
      'may be adopted with an etcd elsewhere',
      specOf({ 'k8s::manage_etcd': false }),
      '(part-needed)',
      { isAdopted: true },
    ],
    [
      'joins nodes by the bootstrap token',
      specOf({ 'k8s::node_auth': 'cert' }),
      'node-auth',
    ],
    [
      'has no proxy on nodes',
      specOf({ 'k8s::manage_kube_proxy': 'on-node' }),
      'proxy-credentials',
    ],
    [
      'may have one on servers',
      specOf({ 'k8s::manage_kube_proxy': 'on-node' }, trio),
      '',
    ],
    [
      'has no two proxies',
      specOf({ 'k8s::node::manage_proxy': true }, trio),
      'proxy-twice',
    ],
    ['may bridge one node', specOf(bridge, [server('a')]), ''],
    ['does not bridge two', specOf(bridge), 'simple-cni'],
    ['may give each bridge a range', bridged('10.0.1.0/24', '10.0.2.0/24'), ''],
    [
      'keeps those apart',
      bridged('10.0.0.0/23', '10.0.1.0/24'),
      'network-overlap',
    ],
    [
      'keeps them off the services',
      bridged('10.0.1.0/24', '10.1.0.0/24'),
      'network-overlap',
    ],
    [
      'does not bridge a list of ranges',
      specOf({ ...bridge, 'k8s::cluster_cidr': [dual[0]] }, [server('a')]),
      'simple-cni',
    ],
    [
      'does not bridge beside flannel',
      specOf({ 'k8s::node::manage_simple_cni': true }, [server('a')]),
      'cni-twice',
    ],
    [
      'is told that it has no network',
      specOf({ [`${resources}::manage_flannel`]: false }),
      '(cni-missing)',
    ],
    [
      'advertises no one address for three servers',
      specOf(
        { 'k8s::server::apiserver::advertise_address': '192.0.2.1' },
        trio,
      ),
      'address-shared',
    ],
    [
      'gives the Corefile no unknown variable',
      specOf({ [`${resources}::coredns::template_variables`]: { a: 1 } }),
      'corefile-variables',
    ],
    [
      'is told of shallow merges',
      specOf({ [`${resources}::flannel_daemonset_config`]: { spec: {} } }),
      '(replaces-whole)',
    ],
    [
      'is told of a key that nothing reads',
      specOf({ 'k8s::containerd_package': 'containerd.io' }),
      '(no-effect)',
    ],
    [
      'is told of a key that hides another',
      specOf({
        [`${resources}::coredns_tag`]: '1',
        [`${resources}::coredns::image_tag`]: '2',
      }),
      '(key-shadows)',
    ],

    [
      'may have manifests',
      withManifests(object('ConfigMap', 'a', { data: { b: '%{c}' } })),
      '',
    ],
    [
      'has no Secret among them',
      withManifests(object('Secret', 'a')),
      'secret-in-spec',
    ],
    [
      'has none wrapped in another object',
      withManifests(
        object('Wrapper', 'a', {
          spec: [object('Secret', 'b', { stringData: {} })],
        }),
      ),
      'secret-in-spec',
    ],
    [
      'may refer to one',
      withManifests(
        object('Gateway', 'a', { spec: { kind: 'Secret', name: 'b' } }),
      ),
      '',
    ],
    [
      'has no ciphertext in them',
      withManifests(object('ConfigMap', 'a', { data: { b: 'ENC[AA==]' } })),
      'secret-in-spec',
    ],
    [
      'has no list among them',
      withManifests(object('List', 'a', { items: [] })),
      'manifest-list',
    ],
    [
      'has no kind that kubectl would read as a flag',
      withManifests(object('--all', 'a')),
      'field-invalid',
    ],
    [
      'has none twice',
      withManifests(object('Service', 'a'), object('Service', 'a')),
      'manifest-duplicate',
    ],
    [
      "has none of the module's objects",
      withManifests(object('ConfigMap', 'coredns')),
      'manifest-managed',
    ],

    [
      'may have 500 hosts',
      specOf({ 'k8s::cluster_cidr': '10.64.0.0/12' }, [
        server('a'),
        ...Array.from({ length: 499 }, (_, index) => node(`n${index}`)),
      ]),
      '',
    ],
    ['has no more', withHosts(...Array(501).fill(node('a'))), 'too-large'],
    ['has no endless keys', specOf({ ...Array(400).fill(1) }), 'too-large'],
    ['has no endless text', specOf({ a: 'a'.repeat(500_000) }), 'too-large'],
    ['has no endless nesting', specOf({ a: deep }), 'too-large'],
  ])('%s', (...[, spec, codes, more]) => {
    expect(codesOf(check(spec, more))).toBe(codes);
  });

  it('keeps an error in sight behind any number of warnings', () => {
    const flags = Object.fromEntries(
      Array.from({ length: 300 }, (_, index) => [`a-${index}`, 1]),
    );
    const findings = check(
      specOf({ [kubeletFlags]: { ...flags, cert_dir: '/a' } }),
    );
    expect(findings).toHaveLength(101);
    expect(findings[0].code).toBe('flag-owned');
  });

  it('is checked and compared whatever its values are', () => {
    const keys = fc.constantFrom(
      ...[...parametersOf(3).values()]
        .filter(({ refusal }) => !refusal)
        .map(({ key }) => key),
    );
    const values = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.constantFrom<any>(
        '::/0',
        '0.0.0.0/0',
        '10.0.0.1/32',
        '::ffff:1.2.3.4',
        dual,
      ),
    );
    const hiera = fc.dictionary(keys, values, { minKeys: 30, maxKeys: 60 });
    fc.assert(
      fc.property(hiera, hiera, (ofCluster, ofHost) => {
        const { spec, findings } = checkSpec(
          specOf(ofCluster, [server('cp1', { hiera: ofHost })]),
          context,
        );
        const { changes } = checkChange(specOf(), spec!, context);
        const texts = [
          ...findings.map(({ message }) => message),
          ...changes.map(({ description }) => description),
        ];
        expect(
          texts.filter(text => /undefined|NaN|\[object/.test(text)),
        ).toEqual([]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('a change', () => {
  const version = (value, more = {}) =>
    specOf({ 'k8s::version': value, ...more });
  const newEtcd = { 'k8s::etcd_version': '3.5.21' };
  const labels = { 'k8s::node::kubelet::labels': { disk: 'ssd' } };

  it.each<[string, any, string, string, object?]>([
    ['may be none', specOf(), '', ''],
    [
      'may add a node',
      withHosts(...pair, node('n2', { hiera: labels })),
      '',
      'none',
    ],
    ['may remove a node', withHosts(server('cp1')), '', 'destructive'],
    [
      'adds no server',
      withHosts(...pair, server('cp2')),
      'servers-fixed',
      'none',
    ],
    [
      'removes no server',
      withHosts(node('n1')),
      'servers-fixed',
      'destructive',
    ],
    [
      'changes no role',
      withHosts(server('cp1'), server('n1')),
      'servers-fixed',
      'none',
    ],
    [
      'changes no certname',
      withHosts(server('cp1'), node('n1', { certname: 'b' })),
      'field-fixed',
      'none',
    ],
    ['may upgrade by one minor', version('1.32.2'), '', 'rolling'],
    ['skips no minor', version('1.33.1'), 'version-skips-minor', 'rolling'],
    ['does not go back', version('1.31.5'), 'version-downgrade', 'rolling'],
    [
      'does not upgrade packages',
      version('1.32.2', { 'k8s::native_packaging': 'package' }),
      'no-effect',
      'rolling rolling',
    ],
    ['may upgrade etcd with 3.x', specOf(newEtcd), '', 'rolling'],
    [
      'does not take etcd back',
      specOf({ 'k8s::etcd_version': '3.4.0' }),
      'version-downgrade',
      'rolling',
    ],
    ['cannot upgrade etcd with 2.x', specOf(newEtcd), 'no-effect', 'none', v2],
    [
      'brings no new etcd with a new node',
      specOf(newEtcd, [...pair, node('n2')]),
      'no-effect',
      'none none',
      v2,
    ],
    [
      'may be for new hosts alone',
      specOf({ 'k8s::install::cni_plugins::version': 'v1.5.0' }, [
        ...pair,
        node('n2'),
      ]),
      '(no-effect)',
      'none none',
      v2,
    ],
    [
      'does not label a Node that has registered',
      onNode(labels),
      'no-effect',
      'none',
    ],
    [
      'does not move the pod range',
      specOf({ 'k8s::cluster_cidr': '10.8.0.0/16' }),
      'field-fixed',
      'rolling',
    ],
    [
      'may spell out the range that it has',
      specOf({ 'k8s::cluster_cidr': ['10.0.0.0/16'] }),
      '(no-effect)',
      'none',
    ],
    [
      'does not move the control plane',
      specOf({ 'k8s::control_plane_url': 'https://b' }),
      'field-fixed',
      'rolling',
    ],
    [
      "does not swap a host's container manager",
      onNode({ 'k8s::container_manager': 'containerd' }),
      'field-fixed',
      'rolling',
    ],
    [
      'does not take the kubelet off servers',
      specOf({ 'k8s::server::node_on_server': false }),
      'field-fixed',
      'rolling',
    ],
    [
      'restarts the kubelet for a flag',
      onNode({ [kubeletFlags]: { v: 2 } }),
      '',
      'rolling',
    ],
    [
      'restarts nothing for the firewall',
      specOf({ 'k8s::manage_firewall': true }),
      '',
      'none',
    ],
    [
      'restarts nothing for a key that is not read',
      specOf({ 'k8s::package_template': 'a' }),
      '',
      'none',
    ],
    [
      'leaves an add-on that is no longer managed',
      specOf({ [`${resources}::manage_coredns`]: false }),
      '(left-behind)',
      'none',
    ],
    [
      'may delete an add-on',
      specOf({ [`${resources}::coredns::ensure`]: 'absent' }),
      '',
      'destructive',
    ],
  ])('%s', (...[, after, codes, disruptions, more]) => {
    const { changes, findings } = checkChange(specOf(), after, {
      ...context,
      ...more,
    });
    expect(codesOf(findings)).toBe(codes);
    expect(changes.map(({ disruption }) => disruption).join(' ')).toBe(
      disruptions,
    );
  });

  it('is put into words', () => {
    const before = specOf(
      {},
      [server('cp1'), node('n1', { hiera: { [kubeletFlags]: { v: 2 } } })],
      { manifests: [object('Service', 'a')] },
    );
    const after = specOf(
      { 'k8s::version': '1.32.2' },
      [server('cp1'), node('n1', { hiera: { [kubeletFlags]: {} } })],
      { manifests: [object('Service', 'b')] },
    );
    const { changes, findings } = checkChange(before, after, context);
    expect(changes.map(({ description }) => description)).toEqual([
      expect.stringContaining(
        'Upgrades Kubernetes from 1.31.6 to 1.32.2: the servers first',
      ),
      expect.stringContaining(
        `Removes v in ${kubeletFlags} for n1.example.com. Each host`,
      ),
      'Applies Service kube-system/b. Stops applying Service kube-system/a.',
    ]);
    expect(codesOf(findings)).toBe('(left-behind)');
  });
});

describe('review', () => {
  const key = 'k8s::native_url_template';
  const mirror = { [key]: 'https://mirror.example.com/%{binary}' };
  const manifests = withManifests(object('Service', 'a'));

  it.each<[string, any, any, string[], object?]>([
    [
      'is not needed for a plain cluster',
      undefined,
      specOf({ 'k8s::container_manager': 'containerd' }),
      [],
    ],
    [
      'is needed for a download address',
      undefined,
      specOf(mirror),
      [`hiera["${key}"]`],
    ],
    [
      "is not needed for the target's own",
      undefined,
      specOf(mirror),
      [],
      { defaults: mirror },
    ],
    [
      "is not needed for the module's default",
      undefined,
      specOf({ 'k8s::native_packaging': 'loose' }),
      [],
    ],
    [
      "is needed to leave the target's own",
      specOf(mirror),
      specOf(),
      [`hiera["${key}"]`],
      { defaults: mirror },
    ],
    [
      'is not needed to return to it',
      specOf(),
      specOf(mirror),
      [],
      { defaults: mirror },
    ],
    ['is needed to remove one', specOf(mirror), specOf(), [`hiera["${key}"]`]],
    [
      'is not needed again',
      specOf(mirror),
      specOf(mirror, [...pair, node('n2')]),
      [],
    ],
    [
      "is needed for a new host's flags",
      withHosts(server('cp1')),
      onNode({ [kubeletFlags]: { v: 2 } }),
      [`hosts[1].hiera["${kubeletFlags}"]`],
    ],
    ['is needed for manifests', undefined, manifests, ['manifests']],
    ['is not needed for manifests that stay', manifests, manifests, []],
  ])('%s', (...[, before, after, paths, more]) => {
    expect(pathsToReview(before, after, { ...context, ...more })).toEqual(
      paths,
    );
  });
});

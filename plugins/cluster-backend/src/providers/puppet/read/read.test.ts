import fc from 'fast-check';
import { exportOf } from '../export';
import { readHieraFiles } from '.';

const args = 'k8s::node::kubelet::arguments';
const config = 'k8s::node::kubelet::config';

async function read(...lines: string[]) {
  const result = await readHieraFiles(lines.join('\n'));
  if (!result) throw new Error('The text was not taken for Hiera data.');
  const [{ name, spec }] = result.items;
  const said = (code: string) =>
    result.findings
      .filter(finding => finding.code === code)
      .map(({ message }) => message)
      .join('\n');
  return { name, spec, hiera: spec.hiera, said, result };
}

const cluster = `# data/clusters/web.yaml
---
k8s::version: '1.31.6'
k8s::manage_firewall: true
k8s::role: node

# data/nodes/cp1.example.com.yaml
---
k8s::role: server
k8s::server::apiserver::advertise_address: 10.9.0.1

# data/nodes/w1.example.com.yaml
---
k8s::manage_firewall: false
`;
const clusterItem = {
  name: 'web',
  spec: {
    hiera: { 'k8s::version': '1.31.6', 'k8s::manage_firewall': true },
    hosts: [
      {
        name: 'cp1.example.com',
        role: 'server',
        hiera: { 'k8s::server::apiserver::advertise_address': '10.9.0.1' },
      },
      {
        name: 'w1.example.com',
        role: 'node',
        hiera: { 'k8s::manage_firewall': false },
      },
    ],
  },
};

describe('importing Hiera files', () => {
  it.each([
    ['as they are', cluster],
    ['with a BOM and CRLF', `\ufeff${cluster.replaceAll('\n', '\r\n')}`],
    ['without "---"', cluster.replaceAll('---\n', '')],
    ['from "tail -n +1"', cluster.replace(/^# (.*)/gm, '==> $1 <==')],
    ["with Windows' paths", cluster.replaceAll('/', '\\')],
    ['with symbols as keys', cluster.replace(/^k8s/gm, ':k8s')],
    ['with names in capitals', cluster.replace('cp1.ex', 'CP1.Ex')],
    ['with words for booleans', cluster.replace('false', 'Off')],
  ])('reads a cluster file and host files %s', async (_, text) => {
    expect(await readHieraFiles(text)).toEqual({
      items: [clusterItem],
      findings: [],
    });
  });

  it.each([
    ['a Shoot', 'apiVersion: v1\nkind: Shoot\nnote: |\n  k8s::role: node\n'],
    ['a broken Shoot', 'apiVersion: v1\nnote: |\n  k8s::role: node\n a: [\n'],
    ['a Reclass class', 'classes:\n  - system.k8s\nparameters: {}\n'],
    ['a cluster.yml', 'nodes: []\n# k8s::role: node\n'],
    ['data of other modules', 'ntp::servers: [a]\n'],
  ])('leaves %s to others', async (_, text) => {
    expect(await readHieraFiles(text)).toBeUndefined();
  });

  it.each([
    ['Puppet code', "class { 'k8s':\n  role => 'node',\n}\n"],
    ['a hiera.yaml', 'version: 5\nhierarchy: []\n'],
  ])('says that %s is not data', async (what, text) => {
    expect(await readHieraFiles(text)).toMatchObject({
      items: [],
      findings: [{ message: expect.stringContaining(`This is ${what}`) }],
    });
  });

  it.each([
    ['a repeated key', 'k8s::uid: 1\nk8s::uid: 2', /Line 2.*already set/],
    ['Markdown fences', '```yaml\nk8s::uid: 1\n```', /Markdown fences/],
    ['tabs', `${args}:\n\ta: 1`, /Line 2.*with a tab/],
    [
      'non-breaking spaces',
      'k8s::uid:\u00a01\nk8s::gid:\u00a01',
      /non-breaking/,
    ],
    ['a part that is a list', 'k8s::uid: 1\n---\n- a', /Line 3.*holds keys/],
    ['an unquoted interpolation', 'k8s::user: %{a}', /Line 1.*needs quotes/],
    [
      'two clusters',
      ['a', 'b']
        .map(host => `k8s::role: node\nk8s::control_plane_url: https://${host}`)
        .join('\n---\n'),
      /several clusters/,
    ],
    [
      'lookups that multiply',
      [
        `k8s::user: "%{lookup('a0')}"`,
        ...Array.from(
          { length: 40 },
          (_, n) => `a${n}: "${`%{lookup('a${n + 1}')}`.repeat(2)}"`,
        ),
        'a40: x',
      ].join('\n'),
      /expand to too much/,
    ],
  ])('refuses %s', async (_, text, message) => {
    await expect(readHieraFiles(text)).rejects.toThrow(message);
  });

  it.each([
    ['off', false],
    ['y', 'y'],
    ['1e3', '1e3'],
    ['1.0e+3', 1000],
    ['0644', 420],
    [`"%{literal('%')}{arch}"`, '%{arch}'],
    ['"a%{}b"', 'ab'],
    ['"100%{"', '100%{'],
    [`"v%{lookup('site::n')}"`, 'v7'],
    [`"%{alias('site::list')}"`, ['a']],
  ])('reads the value %s as Puppet does', async (written, value) => {
    const { hiera } = await read(
      `${config}: { a: ${written} }`,
      'site::n: 7',
      'site::list: [a]',
    );
    expect(hiera).toEqual({ [config]: { a: value } });
  });

  it.each([
    ['"%{facts.networking.ip}"', 'interpolation-unresolved', '%{facts.net'],
    [`"%{lookup('absent')}"`, 'interpolation-unresolved', 'looks up absent'],
    [`"%{lookup('loop')}"`, 'interpolation-unresolved', 'circle'],
    [`"%{lookup('escaped')}"`, 'interpolation-unresolved', 'escaped'],
    [`"%{lookup('site::password')}"`, 'secret-removed', 'site::password'],
    [`"%{alias('sealed')}"`, 'secret-removed', 'holds a secret'],
    ['"a ENC[PKCS7,hunter2]"', 'secret-removed', 'holds a secret'],
    ['"DEC::PKCS7[hunter2]!"', 'secret-removed', 'holds a secret'],
    ['.inf', 'number-inexact', 'exactly'],
    ['12345678901234567890', 'number-inexact', 'exactly'],
  ])('leaves out a key that holds %s', async (written, code, words) => {
    const { hiera, said, result } = await read(
      `${args}: { a: ${written} }`,
      `loop: "%{lookup('loop')}"`,
      `escaped: "%{literal('%')}{a}"`,
      'site::password: hunter2',
      'sealed: ENC[PKCS7,hunter2]',
    );
    expect(hiera).toEqual({});
    expect(said(code)).toContain(`Line 1: Left out ${args}.`);
    expect(said(code)).toContain(words);
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  it('takes out and names secrets, what Slipway owns, and other modules', async () => {
    const { hiera, said, result } = await read(
      'classes: [ntp]',
      'k8s::server::resources::bootstrap::secret: hunter2hunter2ab',
      'profile::slipway_k8s::ca_key: hunter2',
      'k8s::server::generate_ca: true',
      'k8s::server::etcd_servers: [https://a:2379]',
      'k8s::verison: hunter2',
      'k8s.uid: 5',
      'k8s::user:',
    );
    expect(hiera).toEqual({});
    expect(said('secret-removed')).toMatch(/bootstrap::secret, .*::ca_key/);
    expect(said('key-removed')).toMatch(/generate_ca[^]*etcd_servers/);
    expect(said('key-unknown')).toMatch(/is k8s::version\.[^]*is k8s::uid\./);
    expect(said('value-missing')).toContain('k8s::user');
    expect(said('rest-left-out')).toContain('classes');
    expect(JSON.stringify(result)).not.toContain('hunter2');
  });

  it('keeps the spelling of text without quotes, and names a wrong type', async () => {
    const { hiera, said, result } = await read(
      'k8s::runc_version: 1.10',
      "k8s::manage_firewall: 'true'",
      `${args}: { mode: 0644 }`,
    );
    expect(hiera).toMatchObject({ 'k8s::runc_version': '1.10' });
    expect(said('value-unquoted')).toMatch(/"1.10"[^]*0644 is read as .* 420/);
    expect(result.findings).toContainEqual(
      expect.objectContaining({
        severity: 'error',
        path: 'hiera["k8s::manage_firewall"]',
        message: expect.stringContaining('true or false'),
      }),
    );
  });

  it('ranks the common file last, and says what that hides or merges', async () => {
    const { hiera, said } = await read(
      '# common.yaml',
      'k8s::uid: 1',
      `lookup_options: { "${args}": { merge: deep } }`,
      '# site/berlin.yaml',
      'k8s::uid: 2',
    );
    expect(hiera).toEqual({ 'k8s::uid': 2 });
    expect(said('value-shadowed')).toMatch(/Line 2.*line 5/);
    expect(said('merge-ignored')).toContain(args);
  });

  it("moves the cluster's keys out of host files, and says where they differ", async () => {
    const { spec, said } = await read(
      '# w1.example.com.yaml',
      "k8s::version: '1.30.5'",
      'k8s::role: node',
      'k8s::manage_firewall: true',
      '# cp1.example.com.yaml',
      "k8s::version: '1.31.6'",
      'k8s::role: control-plane',
      '# cp1.example.com.eyaml',
      'k8s::manage_firewall: true',
    );
    expect(spec).toEqual({
      hiera: clusterItem.spec.hiera,
      hosts: [
        { name: 'w1.example.com', role: 'node' },
        { name: 'cp1.example.com', role: 'server' },
      ],
    });
    expect(said('value-differs')).toMatch(/k8s::version.*w1.example.com/);
  });

  it("keeps the cluster's version from one node's, and its URL from one server's", async () => {
    const { hiera, said } = await read(
      '# common.yaml',
      "k8s::version: '1.31.6'",
      'k8s::control_plane_url: https://api.example.com',
      '# cp1.example.com.yaml',
      'k8s::role: server',
      'k8s::control_plane_url: https://localhost:6443',
      '# w1.example.com.yaml',
      'k8s::role: node',
      "k8s::version: '1.30.5'",
    );
    expect(hiera).toEqual({
      'k8s::version': '1.31.6',
      'k8s::control_plane_url': 'https://api.example.com',
    });
    expect(said('value-differs')).toMatch(/_url is[^]*k8s::version is/);
  });

  it('says which hosts it guessed at, cannot name, or left out', async () => {
    const { spec, said } = await read(
      'classes: [profile::k8s::worker]',
      '# nodes/db.example.com.yaml',
      'ntp::servers: []',
      '# nodes/old.example.com.yaml',
      'k8s::ensure: absent',
      '# nodes/etcd.example.com.yaml',
      'k8s::role: etcd-replica',
    );
    expect(spec.hosts).toEqual([{ name: '', role: 'node' }]);
    expect(said('role-guessed')).toContain('suggest a node');
    expect(said('host-unnamed')).toContain('Line 1');
    expect(said('host-skipped')).toMatch(/db\.[^]*old\.[^]*etcd\./);
  });
});

describe('an export', () => {
  const text = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 8 }),
    fc
      .array(
        fc.constantFrom(
          ...['%{', '}', '%', "lookup('a')", '\n', '\r', '---', '# a.b.yaml'],
          ...['y', 'off', '1.30', '0644', '1e3', '~', ':', '<<', ' ', '"'],
        ),
        { maxLength: 5 },
      )
      .map(parts => parts.join('')),
  );
  const mapping = (values: fc.Arbitrary<unknown>) =>
    fc.dictionary(text, values, { maxKeys: 3, noNullPrototype: true });
  const scalar = fc.oneof(
    text,
    fc.boolean(),
    fc.integer(),
    fc.constantFrom(null, 0.5, 1e-7),
  );
  const data = mapping(
    fc.oneof(scalar, fc.array(scalar, { maxLength: 3 }), mapping(scalar)),
  );
  const record = <T>(model: T, requiredKeys: string[]) =>
    fc.record(model as never, { requiredKeys, noNullPrototype: true } as never);
  const host = record(
    {
      role: fc.constantFrom('server', 'node'),
      certname: fc.constant('cert'),
      hiera: record({ [config]: data }, [config]),
    },
    ['role'],
  ) as fc.Arbitrary<{ certname?: string }>;
  const specs = record(
    {
      hosts: fc.array(host, { minLength: 1, maxLength: 3 }).map(hosts =>
        hosts.map((each, index) => ({
          ...each,
          name: `h${index}.example.com`,
          ...(each.certname && { certname: `cert-${index}` }),
        })),
      ),
      hiera: record({ [config]: data, 'k8s::manage_etcd': fc.boolean() }, []),
      manifests: fc.array(data, { maxLength: 2 }),
    },
    ['hosts', 'hiera'],
  );

  it('reads back as the same cluster, whatever its values hold', async () => {
    await fc.assert(
      fc.asyncProperty(specs, async spec => {
        const item = { name: 'web', spec: spec as never };
        const [{ files }] = exportOf(item).formats;
        const result = await readHieraFiles(
          files.map(({ content }) => content).join('\n'),
        );
        expect(result?.items).toEqual([item]);
      }),
      { seed: 6, numRuns: 150 },
    );
  });
});

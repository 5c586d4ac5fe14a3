/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its providers. */
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { portalOf } from '../../../plugins/cluster-backend/src/providers/puppet/__testUtils__/portal';
import {
  node,
  server,
  startWorld,
  type World,
} from '../../../plugins/cluster-backend/src/providers/puppet/__testUtils__/world';
import { EyamlKey } from '../../../plugins/cluster-backend/src/providers/puppet/data';
import {
  asLiteral,
  literalText,
} from '../../../plugins/cluster-backend/src/providers/puppet/data/hieraText';
import { keys } from '../../../plugins/cluster-backend/src/providers/puppet/data/keys';
import { trickySamples } from '../../../plugins/cluster-backend/src/providers/puppet/repository/__testUtils__/site';
import { HieraFile } from '../../../plugins/cluster-backend/src/providers/puppet/repository/HieraFile';
import {
  type GeneratedSecrets,
  readSecrets,
} from '../../../plugins/cluster-backend/src/providers/puppet/secrets';
import { makeTemporaryFolder } from '../harness/folders';

const [cp1, spare1] = [server('cp1'), node('spare1')];
const expression = "%{facts.os.name} %{lookup('classes')} 100%";
const template =
  'https://dl.k8s.io/release/v%{version}/bin/%{kernel}/%{arch}/%{binary}';
const manifest = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: {
    name: 'texts',
    namespace: 'default',
    annotations: { [expression]: 'oFF' },
  },
  data: { expression, lines: 'one\ntwo\n' },
};

let folder: string;
let world: World;
let secrets: GeneratedSecrets;
let eyamlKey: EyamlKey;

/** With no network, since Facter probes the addresses of cloud metadata. */
const offline = (program: string, args: string[], input?: Buffer) =>
  execFileSync(
    'unshare',
    [
      '--net',
      ...(process.getuid?.() ? ['--map-root-user'] : []),
      program,
      ...args,
    ],
    {
      cwd: folder,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      env: { PATH: process.env.PATH, HOME: folder, LANG: 'C.UTF-8' },
    },
  );

const puppet = (...args: string[]) =>
  offline('puppet', [
    ...args,
    '--color=false',
    `--environmentpath=${folder}/environments`,
    ...['conf', 'var', 'code', 'log', 'run', 'public', 'ssl'].map(
      name => `--${name}dir=${folder}/${name}`,
    ),
  ]);

const inClone = (path: string) => join(folder, 'environments/production', path);
const fileOf = ({ name }: { name: string }) =>
  inClone(`data/nodes/${name}.yaml`);

function dataOf(host: { name: string }) {
  const { lookup_options: _, ...data } = parse(
    readFileSync(fileOf(host), 'utf8'),
    { version: '1.1' },
  );
  return data;
}

/** Those that the host has, in one run of a manifest without resources. */
function lookUp({ name }: { name: string }, wanted: string[]) {
  const code = `
    $found = ${JSON.stringify(wanted)}.map |$key| {
      $value = lookup($key, { 'default_value' => undef })
      [$key, if $value =~ Sensitive { Hash(['sensitive', $value.unwrap]) } else { $value }]
    }
    notice(inline_template('found:<%= [JSON.generate(@found.to_h.compact)].pack("m0") %>'))`;
  const output = puppet('apply', '--noop', `--certname=${name}`, '-e', code);
  const [, encoded] = /found:(\S+)/.exec(output)!;
  return JSON.parse(Buffer.from(encoded, 'base64').toString());
}

/** Puppet drops the last line break of what it decrypts. */
const sensitive = (text: string) => ({ sensitive: text.replace(/\r?\n$/, '') });

beforeAll(async () => {
  folder = makeTemporaryFolder('hiera');
  world = await startWorld();
  offline('eyaml', ['createkeys']);
  const eyamlPublicKeyFile = join(folder, 'keys/public_key.pkcs7.pem');
  eyamlKey = new EyamlKey(readFileSync(eyamlPublicKeyFile, 'utf8'));
  world.repository.commit({
    'hiera.yaml': `${world.repository.read('hiera.yaml')}`.replace(
      /\S+(?=\/\w+_key\.pkcs7\.pem)/g,
      `${folder}/keys`,
    ),
  });

  const portal = portalOf({
    ...world,
    config: { ...world.config, eyamlPublicKeyFile },
  });
  const hosts = [cp1, server('cp2'), server('cp3'), spare1];
  const run = await portal.begin({
    operation: 'create',
    spec: {
      ...world.specOf(hosts, { 'k8s::native_url_template': template }),
      manifests: [manifest],
    },
  });
  await run.advance();
  secrets = (await readSecrets(run.context.secrets))!;
  execFileSync('git', ['clone', '--quiet', world.repository.path, inClone('')]);
});

afterAll(async () => {
  await world?.stop();
  rmSync(folder, { recursive: true });
});

describe('the pushed repository, in real Puppet with hiera-eyaml', () => {
  it('gives a server every value, with the keys decrypted and Sensitive', () => {
    const data = dataOf(cp1);
    expect(lookUp(cp1, [...Object.keys(data), keys.nodeToken])).toEqual({
      ...data,
      'k8s::role': 'server',
      'k8s::native_url_template': template,
      [keys.manifests]: [manifest],
      [keys.caCert]: secrets.ca.cert,
      [keys.caKey]: sensitive(secrets.ca.key),
      [keys.aggregatorCaCert]: secrets.aggregatorCa.cert,
      [keys.aggregatorCaKey]: sensitive(secrets.aggregatorCa.key),
      [keys.etcdPeerCaCert]: secrets.etcdPeerCa.cert,
      [keys.etcdPeerCaKey]: sensitive(secrets.etcdPeerCa.key),
      [keys.etcdClientCaCert]: secrets.etcdClientCa.cert,
      [keys.etcdClientCaKey]: sensitive(secrets.etcdClientCa.key),
      [keys.serviceAccountKey]: sensitive(secrets.serviceAccountKey),
      [keys.tokenSecret]: sensitive(secrets.tokenSecret),
    });
  });

  it("gives a node every value and its token, and none of a server's keys", () => {
    const data = dataOf(spare1);
    const found = lookUp(spare1, Object.keys({ ...data, ...dataOf(cp1) }));
    expect(found).toEqual({
      ...data,
      'k8s::role': 'node',
      'k8s::native_url_template': template,
      'profile::base::motd': 'Spare host, rack 4',
      [keys.caCert]: secrets.ca.cert,
      [keys.nodeToken]: sensitive(`puppet.${secrets.tokenSecret}`),
    });
    expect(found[keys.caKey]).toBeUndefined();
    expect(JSON.stringify(found)).not.toContain('PRIVATE KEY');
  });

  it('has a profile that Puppet can parse', () => {
    const profile = inClone('site-modules/profile/manifests/slipway_k8s.pp');
    expect(readFileSync(profile, 'utf8')).toContain(
      'class profile::slipway_k8s',
    );
    expect(puppet('parser', 'validate', profile)).toBe('');
  });
});

describe("Slipway's writers", () => {
  it('keep any text as text for Hiera, in keys and after decryption too', () => {
    const host = node('texts');
    const values = [
      ...trickySamples(),
      eyamlKey.encrypt("another host's secret"),
    ];
    const text = HieraFile.decode('texts.yaml', undefined).textWith({
      values: asLiteral(values),
      secret: eyamlKey.encrypt(literalText(expression)),
    });
    writeFileSync(fileOf(host), `${text}`);
    expect(lookUp(host, ['values', 'secret'])).toEqual({
      values,
      secret: expression,
    });
  });

  it('address an envelope to a certificate that has an issuer', () => {
    const subject = '-subj /DC=example/CN=eyaml -set_serial 0x80f1';
    offline(
      'openssl',
      `req -x509 -newkey rsa:2048 -nodes -keyout own.key -out own.pem ${subject}`.split(
        ' ',
      ),
    );
    const sealed = new EyamlKey(
      readFileSync(join(folder, 'own.pem'), 'utf8'),
    ).encrypt('s3cret');
    const der = Buffer.from(sealed.slice('ENC[PKCS7,'.length, -1), 'base64');
    expect(
      offline(
        'openssl',
        'smime -decrypt -inform DER -recip own.pem -inkey own.key'.split(' '),
        der,
      ),
    ).toBe('s3cret');
  });
});

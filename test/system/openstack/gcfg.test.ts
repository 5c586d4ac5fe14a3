/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its writers. */
import { cloudOptionGroups } from '@slipway/plugin-cluster-common/internal';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import {
  controllerSecret,
  rkeCloudProvider,
  writeCloudConf,
  writeManifests,
} from '../../../plugins/cluster-backend/src/providers/shared/openstack/cloudProvider';
import { parseGcfg } from '../../../plugins/cluster-backend/src/providers/shared/openstack/cloudProvider/gcfg';
import {
  child,
  textOf,
} from '../../../plugins/cluster-backend/src/providers/shared/sourceTree';
import { writeYaml } from '../../../plugins/cluster-backend/src/providers/shared/yaml';
import { makeTemporaryFolder, repository } from '../harness/folders';

const place = {
  authUrl: 'https://keystone.test/v3',
  region: 'One',
  interface: 'public' as const,
};
const signIn = {
  ...place,
  username: 'k8s',
  userDomainName: 'Default',
  projectId: '0123',
  password: 'pw',
};

/** Every text of these characters, up to that length. */
function textsOf(characters: string, length: number): string[] {
  if (length === 0) return [];
  const shorter = ['', ...textsOf(characters, length - 1)];
  return [...characters].flatMap(first => shorter.map(rest => first + rest));
}

const passwords = [
  ' a #b; "c" \\d ',
  "it's $HOME ${x} %(y)s pä😀\t",
  '\\c\\0101\\x41',
  ...textsOf('n#;"\\` ', 3),
];

let folder: string;

beforeAll(() => {
  folder = makeTemporaryFolder('gcfg');
  const source = join(repository, 'test/system/openstack/gcfg/main.go');
  execFileSync('go', ['build', '-o', join(folder, 'read'), source], {
    // Where Debian installs Go's libraries.
    env: {
      ...process.env,
      GO111MODULE: 'off',
      GOPATH: '/usr/share/gocode',
      CGO_ENABLED: '0',
    },
  });
}, 240_000);

afterAll(() => rmSync(folder, { recursive: true, force: true }));

function gcfg(texts: string[]): any[] {
  const options = {
    input: JSON.stringify(texts),
    encoding: 'utf8',
    maxBuffer: 1e8,
  } as const;
  return JSON.parse(execFileSync(join(folder, 'read'), options));
}

function passwordsIn(texts: string[]) {
  return gcfg(texts).map(read => read.Error ?? read.Global.Password);
}

/** A stand-in for RKE's INI writer, which quotes nothing but a value with a backtick. */
function iniOfRke(block: any): string {
  const { customCloudProvider, openstackCloudProvider } = parse(
    writeYaml(block),
    { version: '1.1' },
  );
  const sections = () =>
    cloudOptionGroups.flatMap(({ id, section }) => [
      `[${section}]`,
      ...Object.entries(openstackCloudProvider[id] ?? {}).map(
        ([key, value]) =>
          `${key} = ${`${value}`.includes('`') ? `"""${value}"""` : value}`,
      ),
    ]);
  return customCloudProvider ?? sections().join('\n');
}

/** The files on the nodes, where RKE puts them with `echo -e`. */
function deployedByRke(blocks: object[]): string[] {
  const script = 'for text; do echo -e "$text"; printf "\\0"; done';
  return execFileSync('bash', ['-c', script, 'bash', ...blocks.map(iniOfRke)], {
    encoding: 'utf8',
  })
    .split('\0')
    .slice(0, -1);
}

describe("Go's gcfg reads each password back", () => {
  const configs = (options = {}) =>
    passwords.map(password => ({ options, signIn: { ...signIn, password } }));

  it.each(['in-tree', 'external'] as const)(
    'from the cloud.conf of the %s provider',
    kind => {
      expect(
        passwordsIn(configs().map(config => writeCloudConf(config, kind))),
      ).toEqual(passwords);
    },
  );

  it("from the controller's Secret", () => {
    const texts = configs().map(
      config =>
        parse(writeManifests([controllerSecret(config)])).stringData[
          'cloud.conf'
        ],
    );
    expect(passwordsIn(texts)).toEqual(passwords);
  });

  it.each([
    ['block', {}],
    ['custom text', { metadata: { 'request-timeout': '30s' } }],
  ])('from what RKE makes of its %s', (_, options) => {
    const blocks = configs(options).map(config =>
      rkeCloudProvider(config, 'in-tree'),
    );
    expect(passwordsIn(deployedByRke(blocks))).toEqual(passwords);
  });

  it('which it does not from a block that holds the password as it is', () => {
    const block = { openstackCloudProvider: { global: { password: 'a#b' } } };
    expect(passwordsIn(deployedByRke([block]))).toEqual(['a']);
  });
});

it('gcfg reads options of every type and group', () => {
  const options = {
    load_balancer: {
      'use-octavia': true,
      'subnet-id': 's',
      'create-monitor': true,
      'monitor-delay': '1m30s',
      'monitor-timeout': '500ms',
      'monitor-max-retries': 3,
    },
    block_storage: { 'ignore-volume-az': true },
    route: { 'router-id': 'r' },
    metadata: {
      'search-order': 'metadataService,configDrive',
      'request-timeout': '30s',
    },
  };
  const application = {
    ...place,
    applicationCredentialId: 'id',
    applicationCredentialSecret: '#s',
  };
  const [inTree, external] = gcfg([
    writeCloudConf({ options, signIn }, 'in-tree'),
    writeCloudConf({ options, signIn: application }, 'external'),
  ]);

  expect(inTree).toEqual({
    Global: expect.objectContaining({
      AuthURL: place.authUrl,
      Region: 'One',
      Username: 'k8s',
      TenantID: '0123',
      DomainName: 'Default',
    }),
    LoadBalancer: {
      UseOctavia: true,
      SubnetID: 's',
      CreateMonitor: true,
      MonitorDelay: 90,
      MonitorTimeout: 0.5,
      MonitorMaxRetries: 3,
    },
    BlockStorage: { IgnoreVolumeAZ: true },
    Route: { RouterID: 'r' },
    Metadata: {
      SearchOrder: 'metadataService,configDrive',
      RequestTimeout: 30,
    },
  });
  expect(external.Error).toBeUndefined();
  expect(external.Global).toMatchObject({
    ApplicationCredentialID: 'id',
    ApplicationCredentialSecret: '#s',
  });
});

it("Slipway's reader makes of every short value what gcfg does", () => {
  const texts = textsOf('n#"\\ ', 5).flatMap(value => [
    `[Global]\npassword = ${value}\n`,
    `[Global]\npassword=${value}\n region = "a" \n`,
  ]);
  const ours = texts.map(text => {
    try {
      return [
        text,
        textOf(child(parseGcfg(text).sections, 'global', 'password')),
      ];
    } catch {
      return [text, 'refused'];
    }
  });
  const theirs = gcfg(texts).map((read, index) => [
    texts[index],
    read.Error ? 'refused' : read.Global.Password,
  ]);
  expect(ours).toEqual(theirs);
});

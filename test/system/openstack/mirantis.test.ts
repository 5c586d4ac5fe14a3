/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its providers. */
import { mirantisDeclaration } from '@slipway/plugin-cluster-common/internal';
import { startWorkloads, type Workloads } from '@slipway/sandbox';
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mirantisProvider } from '../../../plugins/cluster-backend/src/providers/mirantis';
import {
  startWorld,
  type World,
} from '../../../plugins/cluster-backend/src/providers/mirantis/__testUtils__/world';
import { ClassFile } from '../../../plugins/cluster-backend/src/providers/mirantis/model/ClassFile';
import {
  removeParams,
  setParams,
} from '../../../plugins/cluster-backend/src/providers/mirantis/model/edit';
import {
  allKeys,
  keys,
} from '../../../plugins/cluster-backend/src/providers/mirantis/model/keys';
import {
  planOf,
  runSteps,
} from '../../../plugins/cluster-backend/src/providers/shared/__testUtils__/drive';
import { makeTemporaryFolder, sharedFolder } from '../harness/folders';

const python = process.env.SLIPWAY_TEST_RECLASS_PYTHON!;
const password = "it's ${_param:cluster_name} $[x] $${ é}";
const samples = ['ha-calico', 'minimal', 'bonded-network'];
const sample = (name: string) =>
  readFileSync(sharedFolder(`samples/mcp/init-${name}.yml`), 'utf8');

let workloads: Workloads;
let world: World;
let folder: string;

const run = (program: string, args: string[], input?: string) =>
  execFileSync(program, args, {
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    env: {
      PATH: process.env.PATH,
      GNUPGHOME: folder,
      PYTHONDONTWRITEBYTECODE: '1',
      PYTHONUTF8: '1',
    },
  });

/** The pillar that Salt's formula gets for a control node. */
function render() {
  const model = join(folder, 'model');
  run('git', ['clone', '--quiet', world.repository.path, model]);
  const main = 'from reclass.cli import main; main()';
  const node = run(python, [
    '-c',
    main,
    '-b',
    model,
    '-o',
    'json',
    '-n',
    'ctl01.sample.test',
  ]);
  return JSON.parse(node).parameters.kubernetes.common.cloudprovider;
}

async function create(config: object) {
  const connection = world.connect({
    clusterCredentials: {
      ...world.config.clusterCredentials,
      username: '0123',
      password,
      region: 'no',
    },
    ...config,
  });
  const { operations } = mirantisDeclaration;
  const context = world.records.begin(
    await planOf(connection, 'sample', world.spec),
  );
  await runSteps(
    connection,
    operations.create!.map(({ id }) => id),
    context,
  );
}

describe('a pushed model', () => {
  beforeAll(async () => {
    if (!python) throw new Error('Run this with `npm run test:system`.');
    workloads = await startWorkloads({});
  });
  afterAll(() => workloads.stop());
  beforeEach(async () => {
    folder = makeTemporaryFolder('mcp');
    world = await startWorld(workloads);
  });
  afterEach(async () => {
    run('gpgconf', ['--kill', 'gpg-agent']);
    await world.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  it('renders to the ten values in reclass', async () => {
    await create({ gpgPublicKeyFile: undefined, allowClearTextPassword: true });
    const { authUrl, project, ids } = world.cloud;
    expect(render()).toEqual({
      enabled: true,
      provider: 'openstack',
      params: {
        username: '0123',
        password,
        auth_url: authUrl,
        tenant_id: project.id,
        domain_id: 'default',
        region: 'no',
        subnet_id: ids.subnet,
        floating_net_id: ids.externalNetwork,
      },
    });
  });

  it('holds a password that gpg decrypts with the RSA key that it made', async () => {
    const gpg = (args: string[], input?: string) =>
      run('gpg', ['--batch', '--passphrase', '', ...args], input);
    gpg(['--quick-generate-key', 'salt', 'rsa2048', 'encrypt']);
    const gpgPublicKeyFile = join(folder, 'salt.asc');
    writeFileSync(gpgPublicKeyFile, gpg(['--armor', '--export']));
    await create({ gpgPublicKeyFile });

    expect(world.init()).not.toContain('cluster_name}');
    expect(gpg(['--decrypt'], render().params.password)).toBe(password);
  });
});

it.each(samples)(
  'adds ten keys to the sample %s, as PyYAML reads it, and takes them out to the same bytes',
  name => {
    const load = (text: string) =>
      JSON.parse(
        run(
          python,
          [
            '-c',
            'import json, sys, yaml; print(json.dumps(yaml.safe_load(sys.stdin)))',
          ],
          text,
        ),
      );
    const texts = [
      'no',
      '0123',
      '12:30',
      '1.10',
      '~',
      '=',
      '<<',
      "it's",
      '2019-02-01',
      'a\n\nb\n',
    ];
    const values = Object.fromEntries(
      allKeys.map((key, at) => [key, texts[at]]),
    );
    const original = sample(name);
    const edited = setParams(new ClassFile(name, original), values);

    const expected = load(original);
    Object.assign(expected.parameters._param, values);
    expect(load(edited)).toEqual(expected);
    expect(removeParams(new ClassFile(name, edited))).toBe(original);
  },
);

describe('the import', () => {
  it.each(samples)(
    'reads the sample %s, and keeps none of its secrets',
    async name => {
      const read = await mirantisProvider.read(sample(name));
      expect(read?.items).toEqual([{ name: '', spec: { _param: {} } }]);
      expect(read?.findings.map(({ code }) => code)).toEqual([
        'provider-absent',
        'rest-left-out',
      ]);
      expect(JSON.stringify(read)).not.toContain('EXAMPLE');
    },
  );

  it("reads the runbook's unindented example, and names its placeholders", async () => {
    const runbook = readFileSync(
      sharedFolder('runbooks/mcp-openstack-cloud-provider.txt'),
      'utf8',
    );
    const [example] = /^_param:[^]*<floating_net_id>/m.exec(runbook)!;
    const read = await mirantisProvider.read(example);
    expect(read?.findings.map(({ code }) => code)).toEqual([
      'keys-misplaced',
      'placeholder',
      'placeholder',
      'credentials-removed',
    ]);

    const filled = await mirantisProvider.read(
      example.replace(/<(\w+)>/g, 'my_$1'),
    );
    expect(filled?.items[0].spec._param).toEqual({
      [keys.subnet]: 'my_subnet_id',
      [keys.floatingNetwork]: 'my_floating_net_id',
    });
  });
});

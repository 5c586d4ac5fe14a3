import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { ensureDebianPackages } from './debian.mjs';
import { toolchain } from './paths.mjs';
import { run } from './processes.mjs';
import { probePort } from './servers.mjs';
import { whenStale } from './stamps.mjs';

const packages = ['python3-keystone', 'python3-neutron'];
const python = '/usr/bin/python3';
const adminPassword = 'admin-of-the-tests';

/**
 * @param {string} folder
 * @returns {void}
 */
function configureKeystone(folder) {
  writeFileSync(
    join(folder, 'keystone.conf'),
    `[database]
connection = sqlite:///${folder}/keystone.db
[identity]
password_hash_rounds = 4
[fernet_tokens]
key_repository = ${folder}/fernet
[fernet_receipts]
key_repository = ${folder}/fernet
[credential]
key_repository = ${folder}/credential
`,
  );
}

/**
 * @param {string} folder
 * @param {number} port
 * @param {string} authUrl
 * @returns {void}
 */
function configureNeutron(folder, port, authUrl) {
  writeFileSync(
    join(folder, 'neutron.conf'),
    `[DEFAULT]
bind_host = 127.0.0.1
bind_port = ${port}
state_path = ${folder}
transport_url = fake:/
core_plugin = ml2
service_plugins = router
api_paste_config = /usr/lib/python3/dist-packages/neutron/tests/etc/api-paste.ini
api_workers = 0
rpc_workers = 0
rpc_state_report_workers = 0
dhcp_agent_notification = false
notify_nova_on_port_status_changes = false
notify_nova_on_port_data_changes = false
pagination_max_limit = 5
# SQLite has one writer, and a second request would block the only thread while it waits.
wsgi_default_pool_size = 1
wsgi_keep_alive = false
[oslo_concurrency]
lock_path = ${folder}/lock
[database]
connection = sqlite:///${folder}/neutron.db
sqlite_synchronous = false
[ml2]
type_drivers = local,flat
tenant_network_types = local
extension_drivers = port_security
[keystone_authtoken]
auth_type = password
interface = public
auth_url = ${authUrl}
www_authenticate_uri = ${authUrl}
username = admin
password = ${adminPassword}
project_name = admin
user_domain_id = default
project_domain_id = default
`,
  );
}

/**
 * @param {string} cwd
 * @returns {Promise<void>}
 */
async function prepareKeystone(cwd) {
  const manage = (...args) =>
    run('keystone-manage', ['--config-file=keystone.conf', ...args], {
      cwd,
      quiet: true,
    });
  const { uid, gid } = userInfo();
  const owner = [`--keystone-user=${uid}`, `--keystone-group=${gid}`];
  const useWal = `import sqlite3; sqlite3.connect("keystone.db").execute("pragma journal_mode=wal")`;
  configureKeystone(cwd);
  await run(python, ['-c', useWal], { cwd });
  await manage('db_sync');
  await manage('fernet_setup', ...owner);
  await manage('credential_setup', ...owner);
  await manage(
    'bootstrap',
    `--bootstrap-password=${adminPassword}`,
    '--bootstrap-region-id=RegionOne',
  );
}

/**
 * Makes Neutron's tables from its models, without running its migrations.
 *
 * @param {string} cwd
 * @returns {Promise<void>}
 */
function prepareNeutron(cwd) {
  const script = `import sqlalchemy
from neutron.db.migration.models import head
engine = sqlalchemy.create_engine("sqlite:///neutron.db")
engine.execute("pragma journal_mode=wal")
head.get_metadata().create_all(engine)`;
  return run(python, ['-c', script], { cwd, quiet: true });
}

/** @returns {Promise<string>} A folder with the empty databases and Keystone's keys. */
async function ensureDatabases() {
  await ensureDebianPackages(packages);
  const folder = join(toolchain, 'openstack');
  const versions = execFileSync('dpkg-query', ['--show', ...packages]);
  await whenStale(join(folder, '.stamp'), `${versions}`, async () => {
    console.log('Preparing the databases of Keystone and Neutron...');
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    await Promise.all([prepareKeystone(folder), prepareNeutron(folder)]);
  });
  return folder;
}

/**
 * @param {string} folder
 * @param {string} name
 * @param {string[]} args Python's.
 * @returns {() => Promise<void>} Stops it.
 */
function serve(folder, name, args) {
  const log = join(folder, `${name}.log`);
  const output = openSync(log, 'w');
  const child = spawn(python, args, {
    cwd: folder,
    env: { ...process.env, OS_KEYSTONE_CONFIG_DIR: folder },
    stdio: ['ignore', output, output],
  });
  const ended = once(child, 'close').then(([code]) => {
    if (code) {
      console.error(
        `${name} stopped:\n${readFileSync(log, 'utf8').slice(-3000)}`,
      );
    }
  });
  return () => {
    child.kill('SIGKILL');
    return ended;
  };
}

/**
 * Does the work beside a throwaway Keystone and Neutron on loopback, which are still starting when it begins.
 *
 * @param {(services: { authUrl: string, networkUrl: string, adminPassword: string }) => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function withOpenStack(work) {
  const databases = await ensureDatabases();
  const folder = mkdtempSync(join(tmpdir(), 'slipway-openstack-'));
  const [keystonePort, neutronPort] = await Promise.all([
    probePort(0),
    probePort(0),
  ]);
  const authUrl = `http://127.0.0.1:${keystonePort}/v3`;
  const networkUrl = `http://127.0.0.1:${neutronPort}`;
  cpSync(databases, folder, { recursive: true });
  configureKeystone(folder);
  configureNeutron(folder, neutronPort, authUrl);

  const stops = [
    serve(folder, 'Keystone', [
      '/usr/bin/keystone-wsgi-public',
      '--host=127.0.0.1',
      `--port=${keystonePort}`,
    ]),
    serve(folder, 'Neutron', [
      '-c',
      'from neutron.cmd.eventlet.server import main; main()',
      '--config-file=neutron.conf',
    ]),
  ];
  try {
    await work({ authUrl, networkUrl, adminPassword });
  } finally {
    await Promise.all(stops.map(stop => stop()));
    rmSync(folder, { recursive: true, force: true });
  }
}

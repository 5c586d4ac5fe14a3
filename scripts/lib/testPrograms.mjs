import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureCondaEnvironment } from './conda.mjs';
import { canUseApt, ensureDebianPackages } from './debian.mjs';
import { findOnPath, putFirstOnPath } from './paths.mjs';
import { Failure } from './processes.mjs';

/**
 * Puts kube-apiserver and etcd on PATH.
 *
 * @returns {Promise<void>}
 */
export async function ensureKubernetes() {
  if (findOnPath('kube-apiserver') && findOnPath('etcd')) {
    return;
  }
  if (!findOnPath('micromamba')) {
    throw new Failure(
      'The system tests need kube-apiserver and etcd. Put both on PATH, or micromamba to install them.',
    );
  }
  putFirstOnPath(
    await ensureCondaEnvironment('kubernetes', [
      'kubernetes-server=1.34',
      'etcd',
    ]),
  );
}

/**
 * Puts kubectl on PATH: that of the API server's minor, if it can be installed.
 *
 * @returns {Promise<void>}
 */
export async function ensureKubectl() {
  if (findOnPath('micromamba')) {
    putFirstOnPath(
      await ensureCondaEnvironment('kubectl', ['kubernetes-client=1.34']),
    );
  } else if (!findOnPath('kubectl')) {
    throw new Failure(
      'The benchmarks need kubectl. Put it on PATH, or micromamba to install it.',
    );
  }
}

/** @returns {Promise<string>} A folder with `bin/tofu`, and the kubectl provider under `plugins`. */
export async function ensureOpenTofu() {
  if (!findOnPath('micromamba') || !findOnPath('unshare')) {
    throw new Failure(
      'The system tests need micromamba to install OpenTofu, and unshare to run it without a network. Put both on PATH.',
    );
  }
  return dirname(
    await ensureCondaEnvironment('opentofu', [
      'opentofu',
      'terraform-provider-kubectl',
    ]),
  );
}

/** @returns {Promise<string>} The folder of the discovery documents that Google's Python client carries. */
export async function ensureDiscoveryDocuments() {
  if (!findOnPath('micromamba')) {
    throw new Failure(
      "The system tests need micromamba to install Google's discovery documents. Put it on PATH.",
    );
  }
  const bin = await ensureCondaEnvironment(
    'google-discovery',
    ['google-api-python-client=2.193.0'],
    ['--no-deps'],
  );
  return join(dirname(bin), 'googleapiclient/discovery_cache/documents');
}

/** @returns {string | undefined} */
function findPostgres() {
  const debian = '/usr/lib/postgresql';
  const initdb =
    findOnPath('initdb') ??
    (existsSync(debian) ? readdirSync(debian) : [])
      .map(version => join(debian, version, 'bin/initdb'))
      .findLast(existsSync);
  return initdb && dirname(realpathSync(initdb));
}

/** @returns {Promise<string>} The folder of PostgreSQL's server programs. */
export async function ensurePostgres() {
  // Under root the server runs as another user, who may not see this checkout.
  if (!findPostgres() && canUseApt) {
    await ensureDebianPackages(['postgresql']);
  }
  const installed = findPostgres();
  if (!installed && !findOnPath('micromamba')) {
    throw new Failure(
      'The system tests need PostgreSQL. Put its initdb on PATH, or micromamba to install it.',
    );
  }
  return installed ?? ensureCondaEnvironment('postgresql', ['postgresql']);
}

/** @returns {string | undefined} */
function findChromium() {
  return (
    process.env.CHROMIUM_PATH ??
    ['chromium', 'chromium-browser', 'google-chrome']
      .map(findOnPath)
      .find(Boolean)
  );
}

/** @returns {Promise<string>} The browser's program. */
export async function ensureChromium() {
  if (!findChromium() && canUseApt) {
    await ensureDebianPackages(['chromium']);
  }
  const chromium = findChromium();
  if (!chromium) {
    throw new Failure(
      'The browser tests need Chromium. Install it (`sudo apt-get install chromium`), or set CHROMIUM_PATH.',
    );
  }
  return chromium;
}

/**
 * Under root the daemon runs as nobody, whom nss_wrapper gives a shell.
 *
 * @returns {Promise<void>}
 */
export async function ensureSshServer() {
  const sshd = '/usr/sbin/sshd';
  if (canUseApt) {
    await ensureDebianPackages(['openssh-server', 'libnss-wrapper']);
  }
  if (!existsSync(sshd)) {
    throw new Failure(
      'The system tests need an SSH server. Install it (`sudo apt-get install openssh-server`).',
    );
  }
}

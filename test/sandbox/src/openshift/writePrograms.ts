import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gcpWorld } from '../gcp/world';
import type { OpenShiftStandIn } from './types';

const versions = ['4.22.1', '4.21.9'];

function quote(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

function streamOf(version: string): string {
  const architectures = ['x86_64', 'aarch64'].map(architecture => {
    const name = `rhcos-${version}-gcp-${architecture}`.replace(/[._]/g, '-');
    const gcp = { release: version, project: gcpWorld.imageProject, name };
    return [architecture, { images: { gcp } }];
  });
  const stream = { architectures: Object.fromEntries(architectures) };
  return JSON.stringify(stream, undefined, 2);
}

/** One program for each release, and a pull secret that opens no registry. */
export async function writePrograms(
  folder: string,
  url: string,
): Promise<OpenShiftStandIn['config']> {
  await mkdir(folder, { recursive: true });
  // eslint-disable-next-line no-restricted-syntax -- The sandbox is never bundled.
  const program = join(__dirname, 'program.cjs');
  const releases = versions.map(version => ({
    version,
    binary: join(folder, `openshift-install-${version}`),
  }));
  for (const { version, binary } of releases) {
    // What the binary knows by itself needs no Node.js to start.
    const script = `#!/bin/sh
case "$1" in
  version) printf '%s ${version}\\nbuilt as a stand-in\\n' "$0" ;;
  coreos) echo ${quote(streamOf(version))} ;;
  *) exec ${[process.execPath, program, url, version].map(quote).join(' ')} "$@" ;;
esac
`;
    await writeFile(binary, script, { mode: 0o700 });
  }
  const pullSecretFile = join(folder, 'pull-secret.json');
  const auth = btoa('stand-in:opens-no-registry');
  const pullSecret = { auths: { 'registry.example.com': { auth } } };
  await writeFile(pullSecretFile, JSON.stringify(pullSecret), { mode: 0o600 });
  return { releases, pullSecretFile };
}

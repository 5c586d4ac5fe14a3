import { startPuppet } from '@slipway/sandbox';
import { memoize } from 'lodash';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** For `jest.mock`: the real keys, made once for a test file. */
export function keysMadeOnce() {
  const actual = jest.requireActual('../secrets/certificates');
  return {
    ...actual,
    generateAuthority: memoize(actual.generateAuthority),
    generateRsaKey: memoize(actual.generateRsaKey),
  };
}

export const allowedServers = ['127.0.0.1'];

export const server = (label: string) => ({
  name: `${label}.sandbox.test`,
  role: 'server',
});

export const node = (label: string) => ({ ...server(label), role: 'node' });

/** A control repository on a real Git server, and stand-ins for the hosts. */
export async function startWorld() {
  const folder = mkdtempSync(join(tmpdir(), 'slipway-puppet-'));
  const puppet = await startPuppet({ folder, addresses: 2 });
  return {
    ...puppet,
    config: {
      git: { ...puppet.git.configOf('control'), branch: 'production' },
      moduleVersion: 2,
      defaults: {
        'k8s::native_url_template':
          'https://dl.k8s.io/release/v%{version}/bin/%{kernel}/%{arch}/%{binary}',
        'k8s::container_manager': 'containerd',
        'k8s::manage_repo': false,
      },
      eyamlPublicKeyFile: puppet.publicKeyFile,
      allowedHosts: ['*.sandbox.test'],
      versions: ['1.30.10', '1.31.6'],
    },
    specOf: (hosts: object[], hiera: object = {}, address = 0) => ({
      hosts,
      hiera: {
        'k8s::control_plane_url': puppet.controlPlaneUrls[address],
        ...hiera,
      },
    }),
    tree: () => puppet.repository.text(['rev-parse', 'production^{tree}']),
    async stop() {
      await puppet.stop();
      rmSync(folder, { recursive: true });
    },
  };
}

export type World = Awaited<ReturnType<typeof startWorld>>;

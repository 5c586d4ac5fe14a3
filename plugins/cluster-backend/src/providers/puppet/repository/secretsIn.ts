import type { PuppetHost } from '@slipway/plugin-cluster-common';
import type { Snapshot } from '../../../connectors/git';
import { DataFolder } from './DataFolder';

const secretName = /(password|passwd|token|secret|_key)$/i;

/** For a commit's `secrets`: what others keep unencrypted in the hosts' files. */
export async function secretsIn(
  head: Snapshot,
  hosts: PuppetHost[],
): Promise<string[]> {
  const folder = await DataFolder.read(head, hosts);
  return hosts
    .flatMap(host => folder.filesOf(host))
    .flatMap(({ data }) => Object.entries(data))
    .flatMap(([key, value]) =>
      secretName.test(key) &&
      typeof value === 'string' &&
      !value.startsWith('ENC[')
        ? value.split('\n').filter(Boolean)
        : [],
    );
}

import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import type { Snapshot } from '../../../connectors/git';
import { DataFolder } from './DataFolder';

/** etcd's `initial_cluster_token` is only a name. */
const secretName = /(password|passwd|(?<!initial_cluster_)token|secret|_key)$/i;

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

import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import type { FileChanges, Snapshot } from '../../../connectors/git';
import type { ClusterIdentity } from '../data';
import { keys, profileClass } from '../data/keys';
import { profileFile, profileHeader } from '../data/profile';
import { DataFolder } from './DataFolder';
import { Environment, readText } from './Environment';
import { noShare, ownMarkOf, without, withShare } from './mark';

/** Takes Slipway's keys out of the hosts' files. With `dropProfile`, the profile goes with the last host that uses it. */
export async function removalOf(
  head: Snapshot,
  cluster: ClusterIdentity,
  hosts: PuppetHost[],
  { dropProfile = false } = {},
): Promise<FileChanges> {
  const folder = await DataFolder.read(head, hosts);
  const changes: FileChanges = {};
  for (const file of hosts.flatMap(host => folder.filesOf(host))) {
    const mark = ownMarkOf(file, cluster);
    if (!mark) continue;
    // A host that the site classifies would install Kubernetes again without `ensure: absent`.
    changes[file.path] = file.textWith(
      mark.classes.length > 0
        ? withShare(file, cluster, noShare)
        : without(file.data, [keys.mark]),
    );
  }
  const profile = dropProfile && (await unusedProfile(head, folder, changes));
  return profile ? { ...changes, [profile]: null } : changes;
}

/** The names of those hosts whose files carry the cluster's mark. */
export async function markedHosts(
  head: Snapshot,
  cluster: ClusterIdentity,
  hosts: PuppetHost[],
): Promise<string[]> {
  const folder = await DataFolder.read(head, hosts);
  return hosts
    .filter(host => folder.filesOf(host).some(file => ownMarkOf(file, cluster)))
    .map(({ name }) => name);
}

async function unusedProfile(
  head: Snapshot,
  { hierarchy }: DataFolder,
  changes: FileChanges,
): Promise<string | undefined> {
  const module = (await Environment.read(head)).folderOf('profile');
  const path = module && `${module}/${profileFile}`;
  if (!path || !(await readText(head, path))?.startsWith(profileHeader))
    return undefined;
  const files = await head.readAll(
    hierarchy.sources.flatMap(source => hierarchy.filesOf(source)),
  );
  const after = { ...Object.fromEntries(files), ...changes };
  return Object.values(after).some(content => content?.includes(profileClass))
    ? undefined
    : path;
}

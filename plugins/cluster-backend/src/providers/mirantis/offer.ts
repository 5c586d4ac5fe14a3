import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import type { TargetCheck } from '../provider';
import { checkCloud, offerOf } from '../shared/openstack/offer';
import { groups } from './layout';
import { Folder, folderNamesIn, orFault } from './model/Folder';
import type { Site } from './Site';

export async function checkSite({ cloud, git }: Site): Promise<TargetCheck> {
  const [project, toPush] = await Promise.all([
    checkCloud(cloud),
    git.missingRights(),
  ]);
  return {
    description: `${project.description}, with ${git.description}`,
    missingRights: [...project.missingRights, ...toPush],
  };
}

/** The folders on offer are those that neither have the provider nor are a cluster of Slipway's. */
export async function optionsOf(site: Site): Promise<OpenStackOptions> {
  const [offer, head, clusters] = await Promise.all([
    offerOf(site.cloud, site.records),
    site.git.head(),
    site.records.list(),
  ]);
  const taken = new Set(clusters.map(({ name }) => name));
  const folders: OpenStackOptions['folders'] = [];
  for (const name of folderNamesIn(head).filter(each => !taken.has(each))) {
    const folder = await orFault(() => Folder.read(head, name));
    if (!(folder instanceof Folder) || folder.init.enablesProvider) continue;
    const { names } = folder;
    const machines = groups.flatMap(({ id, roles: [role] }) =>
      (names?.[id] ?? []).map(each => ({ name: each, role })),
    );
    folders.push({ name, machines });
  }
  return { ...offer, versions: [], folders };
}

import { InputError } from '@backstage/errors';
import type { Size } from '@slipway/plugin-cluster-common';
import {
  type MirantisSpec,
  mirantisSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { compact, union } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { Flavor, Server } from '../../../connectors/openstack';
import type { ManagedCluster } from '../../records';
import {
  type Instance,
  type Machine,
  surveyMachines,
} from '../../shared/openstack/machines';
import { groups, layoutOf } from '../layout';
import { adoptionKind, lastPushOf, ownsKeysAt, type Push } from '../ledger';
import { Folder, folderNamesIn, orFault } from '../model/Folder';
import { keys } from '../model/keys';
import type { Site } from '../Site';

/** A cluster as the model, the project and Slipway's records have it. */
export interface Sighting {
  name: string;
  externalId: string;
  managed?: ManagedCluster;
  spec: MirantisSpec;
  folder: Folder | InputError;
  push?: Push;
  /** Whether the base branch lacks `push`. */
  isPending: boolean;
  ownsKeys: boolean;
  found: Machine[];
  missing: Instance[];
  size: Size;
}

type Draft = Omit<Sighting, 'found' | 'missing' | 'size'>;

/** Slipway's own clusters, and every other folder that turns the provider on. */
export async function sightClusters(
  site: Site,
  only?: string,
): Promise<Sighting[]> {
  // The records are read first, so that the head is never older than a push that they name.
  const clusters = (await site.records.list()).filter(
    ({ made }) => made.length > 0,
  );
  const pushes = await Promise.all(
    clusters.map(({ secrets }) => lastPushOf(secrets)),
  );
  const [head, survey] = await Promise.all([
    site.git.head(),
    surveyMachines(site.cloud),
  ]);
  const managedNames = clusters.map(({ name }) => name);
  let project: [Server[], Flavor[]] | undefined;

  const drafts: (Draft | undefined)[] = [];
  for (const name of only ? [only] : union(managedNames, folderNamesIn(head))) {
    const folder = await orFault(() => Folder.read(head, name));
    const index = managedNames.indexOf(name);
    if (index >= 0) {
      const push = pushes[index];
      drafts.push(await sightOwn(site, head, clusters[index], folder, push));
    } else if (folder instanceof Folder && folder.init.enablesProvider) {
      const { nova } = site.cloud;
      project ??= await Promise.all([nova.servers(), nova.flavors()]);
      const spec = discoveredSpec(folder, ...project);
      const externalId = `model:${name}`;
      drafts.push({
        name,
        externalId,
        spec,
        folder,
        isPending: false,
        ownsKeys: false,
      });
    }
  }
  return compact(drafts).map(draft => {
    const { name, spec, managed, externalId } = draft;
    const { found, missing, size } = survey(
      managed?.id ?? externalId,
      layoutOf(name, spec),
      managed?.made,
    );
    return { ...draft, found, missing, size };
  });
}

async function sightOwn(
  { git }: Site,
  head: Snapshot,
  managed: ManagedCluster,
  folder: Folder | InputError,
  push?: Push,
): Promise<Draft | undefined> {
  const { name, id, made } = managed;
  const isEnabled = folder instanceof Folder && folder.init.enablesProvider;
  const isPending = Boolean(push?.review && !(await git.holds(push, head)));
  // A removal is done as well if somebody else has made it.
  if (push?.operation === 'delete' && !(isPending && isEnabled)) {
    return undefined;
  }
  const approved = mirantisSpecSchema.parse(managed.spec);
  const ownsKeys = await ownsKeysAt(git, head, { made, push });
  return {
    name,
    externalId: made.find(({ kind }) => kind === adoptionKind)?.id ?? id,
    managed,
    spec:
      (isEnabled || ownsKeys) && folder instanceof Folder
        ? { ...approved, _param: folder.ids }
        : approved,
    folder,
    push,
    isPending,
    ownsKeys,
  };
}

/** Its machines are the servers that have the names which the model expects. */
function discoveredSpec(
  folder: Folder,
  servers: Server[],
  flavors: Flavor[],
): MirantisSpec {
  const { names, ids: _param } = folder;
  const existing = groups.flatMap(({ id: group, roles }) =>
    (names?.[group] ?? []).flatMap(name => {
      const [server, twin] = servers.filter(each => each.name === name);
      if (!server || twin) return [];
      const flavor = flavors.find(({ id }) => id === server.flavor.id)?.name;
      return [{ name, roles, id: server.id, ...(flavor && { flavor }) }];
    }),
  );
  return {
    _param,
    machines: { subnet: _param[keys.subnet] ?? '', servers: existing },
    ...(names && { names }),
    deployed: true,
  };
}

import {
  type PuppetSpec,
  puppetSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import type { ClusterSecrets, ManagedCluster } from '../records';
import { type SealedSecrets, sealSecrets, type WantedState } from './data';
import { isAdopted } from './ledger';
import { readSecrets } from './secrets';
import { eyamlKeyOf, type Site } from './Site';

/** A managed cluster, with its approved spec parsed. */
export type Cluster = Omit<ManagedCluster, 'spec'> & { spec: PuppetSpec };

export function clusterOf(managed: ManagedCluster): Cluster {
  return { ...managed, spec: puppetSpecSchema.parse(managed.spec) };
}

/** Nothing if the cluster is gone, or another has its name. */
export async function findCluster(
  { records }: Site,
  name: string,
  id: string | undefined,
): Promise<Cluster | undefined> {
  const managed = await records.find(name);
  return managed && managed.id === id ? clusterOf(managed) : undefined;
}

export function goneMessage(name: string): string {
  return `The cluster ${name} is gone, or another has taken its name.`;
}

/** What the repository says of a cluster that has this spec, and no change under way. */
export function stateOf(
  { config }: Site,
  { id, name, made, spec: before }: Cluster,
  spec = before,
): WantedState {
  return {
    cluster: { id, name },
    moduleVersion: config.moduleVersion,
    spec,
    ...(isAdopted(made) && { adopted: { before } }),
  };
}

/** As the hosts' files should have them. An adopted cluster has none. */
export async function sealedIn(
  { config }: Site,
  store: ClusterSecrets,
): Promise<SealedSecrets | undefined> {
  const secrets = await readSecrets(store);
  return secrets && sealSecrets(secrets, eyamlKeyOf(config), store);
}

/** The same without keeping a new ciphertext, for those who only look. */
export function sealedOf(
  site: Site,
  { secrets }: Cluster,
): Promise<SealedSecrets | undefined> {
  return sealedIn(site, {
    get: name => secrets.get(name),
    ensure: async (name, generate) => (await secrets.get(name)) ?? generate(),
    replace: async () => true,
    set: async () => {},
    remove: async () => {},
  });
}

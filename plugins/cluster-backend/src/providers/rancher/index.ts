import type { JsonObject } from '@backstage/types';
import {
  type ClusterExport,
  differencesBetween,
  type Outlook,
} from '@slipway/plugin-cluster-common';
import {
  rancherDeclaration,
  rancherSteps,
} from '@slipway/plugin-cluster-common/internal';
import type {
  Connection,
  Observation,
  Provider,
  TargetContext,
} from '../provider';
import { amend, differencesIn } from '../shared/differences';
import { supportOf } from '../shared/kubernetesSupport';
import { footprintOf } from '../shared/openstack/machines';
import { offerOf } from '../shared/openstack/offer';
import { pollClusters } from '../shared/pollClusters';
import { amendVersion } from '../shared/upgrade';
import { checkTarget, verify } from './check';
import { type Config, configSchema } from './config';
import { clusterFile } from './manifests';
import { planCreate } from './plan/planCreate';
import { planExisting } from './plan/planExisting';
import { readRancherFile } from './read';
import { Site } from './Site';
import { storedSpec, versionOf } from './spec';
import { judge } from './status/judge';
import { lookAtClusters } from './status/observe';
import { apply } from './steps/apply';
import { change } from './steps/change';
import { mark } from './steps/mark';
import { remove } from './steps/remove';
import { newestFirst } from './versions';

export const rancherProvider: Provider<Config> = {
  declaration: rancherDeclaration,
  remedies: {
    credentials:
      "Replace the target's kubeconfig with a new one for Rancher's local cluster, or put a valid OpenStack sign-in in its clouds.yaml. Neither needs a restart.",
    rights:
      "Bind a role with these rights to the kubeconfig's user in Rancher's local cluster, and give Slipway's OpenStack user the role member in the project.",
  },
  configSchema,
  read: readRancherFile,
  footprint: footprintOf,
  // The subnet is there already, and many clusters may share it.
  nodeRanges: () => [],
  connect,
};

function connect(config: Config, target: TargetContext): Connection {
  const site = new Site(config, target);
  return {
    place: `${new URL(site.server).href}#${config.namespace}`,
    check: () => checkTarget(site),
    credentialsLife: () => site.client.credentialsLife,
    options: async () => ({
      ...(await offerOf(site.cloud, target.records)),
      servers: [],
      versions: newestFirst(config.versions),
    }),
    plan: input =>
      input.intent.operation === 'create'
        ? planCreate(site, input.intent)
        : planExisting(site, input),
    amend: (wish, spec) =>
      amendVersion(wish, {
        current: versionOf(storedSpec(spec)),
        offered: config.versions,
        patchOf: version => ({ spec: { kubernetesVersion: version } }),
      }),
    steps: {
      [rancherSteps.verify.id]: step => verify(site, step),
      [rancherSteps.apply.id]: step => apply(site, step),
      [rancherSteps.change.id]: step => change(site, step),
      [rancherSteps.mark.id]: step => mark(site, step),
      [rancherSteps.delete.id]: step => remove(site, step),
    },
    observe: signal =>
      pollClusters(target.records, signal, () => lookAtClusters(site, signal)),
    judge,
    approvedSpec: ({ plan, previous }) =>
      plan.intent.spec ?? amend(previous, differencesIn(plan.changes)),
    compare: ({ expected, observation }) =>
      differencesBetween(expected, observation.spec),
    outlook: async observation => outlookOf(config, observation),
    write: cluster => exportOf(config, cluster),
  };
}

function outlookOf({ versions }: Config, { spec }: Observation): Outlook {
  return {
    support: supportOf(versionOf(storedSpec(spec)), versions),
    upcoming: [],
    actions: [],
  };
}

function exportOf(
  { namespace, securityGroups, sshUser }: Config,
  { name, spec }: { name: string; spec: JsonObject },
): ClusterExport {
  const file = clusterFile({ name, namespace }, storedSpec(spec), {
    common: { secGroups: securityGroups.join(','), sshUser },
    flavors: [],
    remark:
      'To apply this by hand, make the Secrets that it names, and give each OpenstackConfig its account, netId and floatingipPool.',
  });
  return { formats: [{ id: 'yaml', title: 'Rancher YAML', files: [file] }] };
}

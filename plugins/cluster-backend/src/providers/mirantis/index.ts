import { applyPatch, differencesBetween } from '@slipway/plugin-cluster-common';
import { mirantisDeclaration } from '@slipway/plugin-cluster-common/internal';
import type { Connection, Provider, TargetContext } from '../provider';
import { footprintOf } from '../shared/openstack/machines';
import { pollClusters } from '../shared/pollClusters';
import { acceptKubeconfig } from '../shared/workload';
import { exportOf } from './files';
import { checkSite, optionsOf } from './offer';
import { planCreate } from './plan/planCreate';
import { planExisting } from './plan/planExisting';
import { readInitFile } from './read';
import { type Config, configSchema, siteOf } from './Site';
import { judge } from './status/judge';
import { observationOf } from './status/observation';
import { sightClusters } from './status/sightings';
import { stepsOf } from './steps';

export const mirantisProvider: Provider<Config> = {
  declaration: mirantisDeclaration,
  remedies: {
    credentials:
      "Renew the target's Git credentials or its OpenStack sign-in. A replaced file needs no restart, and a value in the config does.",
    rights:
      "Let Slipway's Git account push to the model's repository, and give its OpenStack user the role member in the project.",
  },
  configSchema,
  read: readInitFile,
  footprint: footprintOf,
  nodeRanges: () => [],
  connect,
};

function connect(config: Config, target: TargetContext): Connection {
  const site = siteOf(config, target);
  return {
    place: `${site.git.place} ${site.cloud.place}`,
    check: () => checkSite(site),
    credentialsLife: () => undefined,
    options: () => optionsOf(site),
    plan: input =>
      input.intent.operation === 'create'
        ? planCreate(site, input.intent)
        : planExisting(site, input),
    steps: stepsOf(site),
    observe: signal =>
      pollClusters(site.records, signal, async () =>
        Promise.all(
          (await sightClusters(site)).map(sighting =>
            observationOf(site, sighting, signal),
          ),
        ),
      ),
    judge,
    approvedSpec: ({ plan: { intent }, previous }) =>
      applyPatch(intent.spec ?? previous, intent.patch ?? {}),
    compare: ({ expected, observation }) =>
      differencesBetween(expected, observation.spec),
    outlook: async () => ({
      support: { classification: 'unsupported' },
      upcoming: [],
      actions: [],
    }),
    write: exportOf,
    acceptKubeconfig: text => acceptKubeconfig(text, site.allowedServers),
  };
}

import { differencesBetween } from '@slipway/plugin-cluster-common';
import {
  rkeDeclaration,
  rkeSteps,
} from '@slipway/plugin-cluster-common/internal';
import type { Connection, Provider, TargetContext } from '../provider';
import { footprintOf } from '../shared/openstack/machines';
import { checkCloud, offerOf } from '../shared/openstack/offer';
import { amendVersion } from '../shared/upgrade';
import { issueKubeconfig } from './access';
import { planAdopt } from './adopt/planAdopt';
import { takeOver } from './adopt/takeOver';
import { type Config, configSchema } from './config';
import { writeCluster } from './export';
import { planCreate } from './plan/planCreate';
import { planDelete } from './plan/planDelete';
import { planUpdate } from './plan/planUpdate';
import { readRkeFile } from './read';
import { Site } from './Site';
import { specAfter, versionOf } from './spec';
import { judge } from './status/judge';
import { observe } from './status/observe';
import { addMachines, trimMachines } from './steps/machines';
import { removeKubernetes, removeMachines } from './steps/remove';
import { up } from './steps/up';
import { verify } from './steps/verify';

export const rkeProvider: Provider<Config> = {
  declaration: rkeDeclaration,
  remedies: {
    credentials:
      "Put a valid OpenStack sign-in in the target's clouds.yaml, which needs no restart, or in its config.",
    rights: "Give Slipway's OpenStack user the role member in the project.",
  },
  configSchema,
  read: readRkeFile,
  footprint: footprintOf,
  // Nodes take their addresses from a subnet that is there already.
  nodeRanges: () => [],
  connect,
};

function connect(config: Config, target: TargetContext): Connection {
  const site = new Site(config, target);
  return {
    place: site.cloud.place,
    check: async () => {
      await site.rke.versions();
      return checkCloud(site.cloud);
    },
    credentialsLife: () => undefined,
    options: async () => ({
      ...(await offerOf(site.cloud, site.records)),
      versions: (await site.rke.versions()).offered,
    }),
    plan: input => {
      switch (input.intent.operation) {
        case 'update':
          return planUpdate(site, input);
        case 'adopt':
          return planAdopt(site, input);
        case 'delete':
          return planDelete(site, input);
        default:
          return planCreate(site, input.intent);
      }
    },
    amend: (change, spec) =>
      amendVersion(change, {
        current: versionOf(spec),
        patchOf: version => ({ kubernetes_version: version }),
      }),
    steps: {
      [rkeSteps.verify.id]: step => verify(site, step),
      [rkeSteps.machines.id]: step => addMachines(site, step),
      [rkeSteps.up.id]: step => up(site, step),
      [rkeSteps.trim.id]: step => trimMachines(site, step),
      [rkeSteps.adopt.id]: step => takeOver(site, step),
      [rkeSteps.remove.id]: step => removeKubernetes(site, step),
      [rkeSteps.removeMachines.id]: step => removeMachines(site, step),
    },
    observe: signal => observe(site, signal),
    judge,
    approvedSpec: ({ plan, previous }) => specAfter(plan, previous),
    compare: ({ expected, observation }) =>
      differencesBetween(expected, observation.spec),
    outlook: async () => ({
      support: {
        classification: 'end of life',
        endsAt: '2025-07-31T00:00:00Z',
      },
      upcoming: [],
      actions: [],
    }),
    write: writeCluster,
    kubeconfig: (cluster, request) =>
      issueKubeconfig(site.records, cluster, request),
  };
}

import { differencesBetween } from '@slipway/plugin-cluster-common';
import { openShiftDeclaration } from '@slipway/plugin-cluster-common/internal';
import type { Connection, Provider, TargetContext } from '../provider';
import { issueKubeconfig } from './cluster';
import { writeCluster } from './export';
import { checkSite, optionsOf } from './offer';
import { plan } from './plan';
import { readInstallConfig } from './read';
import { assertWritable, type Config, configSchema, siteOf } from './Site';
import { footprintOf, specAfter } from './spec';
import { judge } from './status/judge';
import { observe } from './status/observe';
import { outlookOf } from './status/outlook';
import { stepsOf } from './steps';

export const openShiftProvider: Provider<Config> = {
  declaration: openShiftDeclaration,
  remedies: {
    credentials:
      "Make a new JSON key for the target's service account, replace its file, and restart the backend.",
    rights:
      "Grant the target's service account roles with these permissions, in the project that each names. The provider's page in the manual lists the roles.",
  },
  configSchema,
  read: readInstallConfig,
  footprint: footprintOf,
  // Nodes take their addresses from subnets that are there already, and that clusters share.
  nodeRanges: () => [],
  connect,
};

function connect(config: Config, target: TargetContext): Connection {
  const site = siteOf(config, target);
  return {
    place: site.google.place,
    check: () => checkSite(site),
    // A service account's key file states no end.
    credentialsLife: () => undefined,
    options: () => optionsOf(site),
    plan: input => plan(site, input),
    steps: stepsOf(site),
    observe: signal => observe(site, signal),
    judge,
    approvedSpec: input => specAfter(input.plan, input.previous),
    compare: ({ expected, observation }) =>
      differencesBetween(expected, observation.spec),
    outlook: async observation => outlookOf(site, observation),
    write: writeCluster,
    async kubeconfig(cluster, request, user) {
      assertWritable(site);
      return issueKubeconfig(site.records, cluster, request, user);
    },
  };
}

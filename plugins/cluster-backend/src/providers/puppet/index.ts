import { applyPatch, differencesBetween } from '@slipway/plugin-cluster-common';
import { puppetDeclaration } from '@slipway/plugin-cluster-common/internal';
import type { Connection, Provider, TargetContext } from '../provider';
import { acceptKubeconfig } from '../shared/workload';
import { amendHiera } from './amend';
import { exportOf } from './export';
import { observe } from './observe';
import { checkSite, footprintOf, optionsOf } from './offer';
import { plan } from './plan';
import { readHieraFiles } from './read';
import { issueKubeconfig } from './secrets';
import { type Config, configSchema, siteOf } from './Site';
import { outlookOf, revisionSchema } from './status';
import { stepsOf } from './steps';
import { judge } from './steps/judge';
import { ready } from './steps/ready';

export const puppetProvider: Provider<Config> = {
  declaration: puppetDeclaration,
  remedies: {
    credentials:
      "Renew the target's Git credentials. A replaced key file needs no restart, and a token or password in the config does.",
    rights:
      "Let Slipway's Git account push to the control repository. If the branch is protected, set git.push to review.",
  },
  configSchema,
  read: readHieraFiles,
  footprint: footprintOf,
  // The hosts have their addresses already.
  nodeRanges: () => [],
  connect,
};

function connect(config: Config, target: TargetContext): Connection {
  const site = siteOf(config, target);
  return {
    place: site.git.place,
    check: () => checkSite(site),
    credentialsLife: () => undefined,
    options: () => optionsOf(site),
    plan: input => plan(site, input),
    amend: (change, spec) => amendHiera(config, change, spec),
    steps: stepsOf(site),
    ready,
    observe: signal => observe(site, signal),
    judge,
    approvedSpec: ({ plan: { intent }, previous }) =>
      intent.operation === 'update'
        ? applyPatch(previous, intent.patch ?? {})
        : (intent.spec ?? previous),
    compare: ({ expected, observation }) =>
      differencesBetween(expected, observation.spec),
    outlook: async observation => outlookOf(config, observation),
    write: exportOf,
    kubeconfig: (...request) => issueKubeconfig(site, ...request),
    acceptKubeconfig: text => acceptKubeconfig(text, site.allowedServers),
    isBuiltByOthers: ({ revision }) =>
      revisionSchema.parse(revision).credentials !== 'generated',
  };
}

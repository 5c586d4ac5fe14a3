import { InputError } from '@backstage/errors';
import { type Finding, hasErrors } from '@slipway/plugin-cluster-common';
import type { PlanInput, ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, info, warning } from '../../shared/findings';
import { listOf } from '../../shared/suggest';
import { readNodes, verifyNodes } from '../../shared/workload';
import { isBlank } from '../plan/fields';
import { checkName } from '../plan/planCreate';
import { review } from '../plan/review';
import type { Site } from '../Site';
import { layoutOf, versionOf } from '../spec';
import { examine, type Examined } from './examine';
import { inheritedOf } from './settings';

const path = 'stateFile';

/** With any other problem, some server is not shown to be a node of this cluster. */
const harmless = ['node-not-ready', 'node-misnamed', 'node-stale'];

export async function planAdopt(
  site: Site,
  { intent: { name }, stateFile }: PlanInput,
): Promise<ProviderPlan> {
  let examined: Examined;
  try {
    examined = await examine(site, stateFile ?? '');
  } catch (failure) {
    if (!(failure instanceof InputError)) throw failure;
    const findings = [error('state-file-refused', path, failure.message)];
    return { ...emptyPlan, findings };
  }

  const reviewed = await review(site, {
    name,
    spec: examined.spec,
    keptVersion: versionOf(examined.spec),
    isAdopted: true,
  });
  const findings = [...(await checkName(site, name)), ...reviewed.findings];
  if (!hasErrors(findings)) findings.push(...(await checkNodes(examined)));
  const { settings, leftOut } = inheritedOf(examined.state);
  if (leftOut.length > 0) {
    const message = `Slipway does not pass on ${listOf(leftOut)}. The next change takes that off the nodes.`;
    findings.push(warning('settings-left-out', path, message));
  }
  // Whoever runs the API server can make it list any node, so this takes a person's eye.
  const names = examined.state.rkeConfig.nodes.map(
    node => node.hostnameOverride,
  );
  const entered = `Changes and a delete will enter these servers with the target's SSH key, and rebuild or wipe Kubernetes on them: ${names.join(', ')}. Check that all are the requester's.`;
  findings.push(warning('servers-entered', path, entered));
  const unmodelled = Object.entries(settings)
    .filter(([, value]) => !isBlank(value))
    .map(([key]) => key);
  const kept = `The file's other settings (${listOf(unmodelled)}) are kept encrypted, and repeated on each change. Changes sign in to the nodes as ${site.config.ssh.user} on port 22 with the target's key, and give a built-in cloud provider the target's credentials.`;
  return {
    ...reviewed,
    pinned: { spec: reviewed.spec },
    findings: [...findings, info('settings-inherited', path, kept)],
    unmodelled,
    changes: [
      {
        path: '',
        description: `Takes over ${name} and its state file, and changes nothing in it. Stop running rke on it yourself.`,
        disruption: 'none',
      },
    ],
  };
}

/** Only a file that opens the cluster on those very servers is theirs. */
async function checkNodes({ kubeconfig, spec }: Examined): Promise<Finding[]> {
  const servers = layoutOf('', spec).machines.servers ?? [];
  const reading = await readNodes(kubeconfig, { allowedServers: 'any' });
  const { health, message, problems } = verifyNodes(reading, servers).status;
  if (health === 'healthy' || health === 'degraded') {
    return problems
      .filter(({ code }) => !harmless.includes(code))
      .map(({ cause }) =>
        error(
          'server-not-a-node',
          path,
          `Each server in the state file must be a node with its own provider id. ${cause}`,
        ),
      );
  }
  const cause = `The state file does not open a running cluster on these servers. ${message}`;
  return [error('cluster-unreachable', path, cause)];
}

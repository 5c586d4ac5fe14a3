import type { StepContext } from '../../provider';
import { stateFileSecret } from '../../records';
import type { Site } from '../Site';
import { layoutOf } from '../spec';
import { refuseTaken } from '../steps/existingServers';
import { wantedSpec } from '../steps/verify';
import { builtMark, noteRun, secretNames } from '../stored';
import { examine } from './examine';
import { inheritedOf } from './settings';
import { rewriteState } from './stateFile';

export async function takeOver(site: Site, step: StepContext): Promise<void> {
  const { plan, requestId, secrets } = step;
  const { name } = plan.intent;
  site.assertWritable();
  await wantedSpec(site, step);
  const content = await secrets.get(stateFileSecret);
  if (!content) throw new Error('The state file is gone. Adopt it again.');
  const { state, spec, kubeconfig } = await examine(site, content);
  await refuseTaken(site, step, layoutOf(name, spec).machines.servers ?? []);

  await step.log('Storing the state file, encrypted.');
  const sshUser = site.config.ssh.user;
  await secrets.set(
    secretNames.state,
    rewriteState(state, { name, sshUser, kubeconfig }),
  );
  await secrets.set(secretNames.kubeconfig, kubeconfig);
  await secrets.set(
    secretNames.inherited,
    JSON.stringify(inheritedOf(state).settings),
  );
  await noteRun(secrets, { requestId, phase: 'ready' });
  await step.record(builtMark(name));
}

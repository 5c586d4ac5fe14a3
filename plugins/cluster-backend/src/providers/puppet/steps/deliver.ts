import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import { isEmpty, pick } from 'lodash';
import type {
  CommitRequest,
  Delivery,
  FileChanges,
} from '../../../connectors/git';
import type { StepContext } from '../../provider';
import { claimHosts } from '../claims';
import { type Push, pushSecret } from '../ledger';
import { secretsIn } from '../repository';
import type { Site } from '../Site';
import type { Pushed } from './results';

interface Stage extends Pick<CommitRequest, 'subject' | 'change'> {
  stepId: string;
  /** Those whose files may change. */
  hosts: PuppetHost[];
  /** Whether the hosts are to be claimed before the push. */
  claims?: boolean;
}

/** Makes a step's commit, unless it is there or under review already. */
export async function deliver(
  site: Site,
  step: StepContext,
  stage: Stage,
): Promise<Pushed> {
  const delivery = await commitUntilCurrent(site, step, stage);
  if (!delivery) return {};

  const { operation } = step.plan.intent;
  const push: Push = { ...delivery, operation, stepId: stage.stepId };
  await step.secrets.set(pushSecret, JSON.stringify(push));
  return pick(delivery, 'commit', 'review');
}

/** A retry finds its earlier commit, which another request may have undone since. It then makes a further one. */
async function commitUntilCurrent(
  site: Site,
  step: StepContext,
  { stepId, subject, change, hosts, claims }: Stage,
): Promise<Delivery | undefined> {
  const { git } = site;
  const name = stepId.split(':').at(-1);
  for (let round = 1; ; round++) {
    let isNew = false;
    const delivery = await git.commit({
      ...pick(step, 'requestId', 'requester', 'approvers', 'signal'),
      part: round === 1 ? name : `${name}-${round}`,
      subject,
      change(head): Promise<FileChanges> {
        isNew = true;
        return change(head);
      },
      secrets: head => secretsIn(head, hosts),
      // Claimed first, since a push can land and its answer be lost.
      async log(message): Promise<void> {
        await step.log(message);
        if (claims) await claimHosts(site, step, hosts);
      },
    });
    if (isNew || !delivery) return delivery;
    const head = await git.head();
    if (!(await git.holds(delivery, head)) || isEmpty(await change(head))) {
      return delivery;
    }
  }
}

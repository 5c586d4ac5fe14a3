import { setTimeout as sleep } from 'node:timers/promises';
import type {
  OpenStackClient,
  Server,
} from '../../../../../connectors/openstack';
import { backOffMs } from '../../../../../connectors/retry';
import type { StepContext } from '../../../../provider';
import { listOf } from '../../../suggest';

const patienceMinutes = 30;
const pace = { firstMs: 100, longestMs: 5000 };

/** Lists the servers until `pendingAmong` finds none to wait for. */
export async function waitForServers(
  { nova }: OpenStackClient,
  { signal }: StepContext,
  goal: string,
  pendingAmong: (servers: Server[]) => Server[],
): Promise<void> {
  const giveUpAt = performance.now() + patienceMinutes * 60_000;
  for (let looks = 0; ; looks++) {
    const pending = pendingAmong(await nova.servers());
    if (pending.length === 0) return;
    if (performance.now() > giveUpAt) {
      const states = pending.map(({ name, status }) => `${name} (${status})`);
      throw new Error(
        `After ${patienceMinutes} minutes, these servers are still not ${goal}: ${listOf(states)}.`,
      );
    }
    await sleep(backOffMs(looks, pace), undefined, { signal });
  }
}

import { Duration } from 'luxon';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import type { StepContext } from '../../provider';
import { listOf } from '../suggest';
import { listNodes, type WorkloadNode } from './nodes';

type Context = Pick<StepContext, 'log' | 'signal'>;

const nameSchema = z.string().regex(/^[a-z0-9][a-z0-9.-]{0,252}$/);

const podSchema = z
  .object({
    metadata: z.object({
      name: nameSchema,
      namespace: nameSchema,
      uid: z.string(),
      deletionTimestamp: z.string().nullish(),
      annotations: z.record(z.string(), z.string()).nullish(),
      ownerReferences: z
        .array(
          z.object({ kind: z.string(), controller: z.boolean().nullish() }),
        )
        .nullish(),
    }),
  })
  .transform(({ metadata }) => ({
    name: metadata.name,
    namespace: metadata.namespace,
    uid: metadata.uid,
    isEnding: Boolean(metadata.deletionTimestamp),
    isMirror: 'kubernetes.io/config.mirror' in (metadata.annotations ?? {}),
    controller: metadata.ownerReferences?.find(each => each.controller)?.kind,
  }));

type Pod = z.infer<typeof podSchema>;

/** By the status code of an eviction. A namespace that is being deleted answers 403. */
const hindrances: Record<number, string | undefined> = {
  403: 'its eviction is forbidden',
  429: 'its disruption budget allows no eviction',
  500: 'its eviction fails, as when two disruption budgets cover it',
};

function pathOf(node: string): string {
  return `/api/v1/nodes/${encodeURIComponent(node)}`;
}

/**
 * Cordons the nodes, then evicts their pods until none is left. A name that is
 * no Node is passed over. Safe to repeat. At the time limit it throws, and
 * names each pod that stays, and why.
 */
export async function drainNodes(
  api: UntrustedApi,
  names: string[],
  { log, signal }: Context,
  { timeLimitMs = 10 * 60_000, pauseMs = 2000 } = {},
): Promise<void> {
  const deadline = performance.now() + timeLimitMs;
  const leaving = new Set(names);
  const findNodes = async (): Promise<WorkloadNode[]> =>
    (await listNodes(api)).filter(({ name }) => leaving.has(name));

  // All of them first, or pods would move from one leaving node to the next.
  for (const { name } of await findNodes()) {
    await log(`Cordoning ${name}.`);
    await api.write({
      method: 'PATCH',
      path: pathOf(name),
      body: { spec: { unschedulable: true } },
      expected: [404],
    });
  }

  const announced = new Set<string>();
  for (;;) {
    const staying: string[] = [];
    let hasEvicted = false;
    for (const node of await findNodes()) {
      for (const pod of await podsToMove(api, node)) {
        const label = `${pod.namespace}/${pod.name}`;
        let hindrance: string | undefined;
        if (!pod.isEnding) {
          if (!announced.has(pod.uid)) {
            const loss = pod.controller ? '' : ' No controller replaces it.';
            await log(`Evicting ${label} from ${node.name}.${loss}`);
          }
          hindrance = hindrances[await evict(api, pod)];
          hasEvicted ||= !hindrance && !announced.has(pod.uid);
          announced.add(pod.uid);
        }
        staying.push(`${label} (${hindrance ?? 'it is still stopping'})`);
      }
    }
    if (staying.length === 0) return;
    if (performance.now() >= deadline) {
      const limit = Duration.fromMillis(timeLimitMs, { locale: 'en' });
      throw new Error(
        `The drain did not finish within ${limit.rescale().toHuman()}. Still there: ${listOf(staying)}. The nodes stay cordoned. Make room on other nodes or relax the budget, then retry.`,
      );
    }
    if (!hasEvicted) await sleep(pauseMs, undefined, { signal });
  }
}

async function podsToMove(
  api: UntrustedApi,
  node: WorkloadNode,
): Promise<Pod[]> {
  const pods = await api.list('/api/v1/pods', podSchema, {
    fieldSelector: `spec.nodeName=${node.name}`,
  });
  return pods.filter(
    ({ isMirror, controller, isEnding }) =>
      !isMirror &&
      controller !== 'DaemonSet' &&
      // A kubelet that is down never reports that a pod has stopped.
      (node.ready || !isEnding),
  );
}

function evict(
  api: UntrustedApi,
  { name, namespace, uid }: Pod,
): Promise<number> {
  return api.write({
    method: 'POST',
    path: `/api/v1/namespaces/${namespace}/pods/${name}/eviction`,
    body: {
      apiVersion: 'policy/v1',
      kind: 'Eviction',
      metadata: { name, namespace },
      // A StatefulSet's pod comes back on another node under the same name.
      deleteOptions: { preconditions: { uid } },
    },
    expected: [404, 409, ...Object.keys(hindrances).map(Number)],
  });
}

/** Safe to repeat. A kubelet that still runs registers again when it restarts. */
export async function deleteNodes(
  api: UntrustedApi,
  names: string[],
  { log }: Pick<Context, 'log'>,
): Promise<void> {
  for (const name of names) {
    await log(`Deleting the Node ${name}.`);
    await api.write({ method: 'DELETE', path: pathOf(name), expected: [404] });
  }
}

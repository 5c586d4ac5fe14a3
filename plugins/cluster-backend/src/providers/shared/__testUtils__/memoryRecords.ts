import type { JsonObject } from '@backstage/types';
import type { Plan } from '@slipway/plugin-cluster-common';
import { randomUUID } from 'node:crypto';
import type { StepContext } from '../../provider';
import type { ClusterSecrets, Made, TargetRecords } from '../../records';

export function memorySecrets(): ClusterSecrets {
  const values = new Map<string, string>();
  return {
    get: async name => values.get(name),
    set: async (name, value) => void values.set(name, value),
    remove: async name => void values.delete(name),
    async replace(name, expected, value) {
      if (values.get(name) === expected) values.set(name, value);
      return values.get(name) === value;
    },
    async ensure(name, generate) {
      values.set(name, values.get(name) ?? (await generate()));
      return values.get(name)!;
    },
  };
}

function newCluster(name: string, spec: JsonObject = {}) {
  return {
    id: randomUUID(),
    name,
    spec,
    ledger: new Set<string>(),
    secrets: memorySecrets(),
  };
}

const keyOf = ({ kind, id }: Made) => `${kind}/${id}`;

function madeIn(ledger: Set<string>): Made[] {
  return [...ledger].map(key => {
    const [kind, ...id] = key.split('/');
    return { kind, id: id.join('/') };
  });
}

/**
 * Stands in for the core's tables of managed clusters, their ledgers and their secrets.
 * `whileWaiting` is called again and again while a step of its runs is not ready.
 */
export function memoryRecords(whileWaiting?: () => Promise<unknown>) {
  const clusters = new Map<string, ReturnType<typeof newCluster>>();
  const list = async () =>
    [...clusters.values()].map(({ ledger, ...cluster }) => ({
      ...cluster,
      made: madeIn(ledger),
    }));
  const records: TargetRecords = {
    list,
    find: async name => (await list()).find(cluster => cluster.name === name),
    msSinceActivity: async () => 0,
  };

  return {
    ...records,
    /** Set a cluster's `spec` here when its steps are done, and delete it when it is gone. */
    clusters,

    /** As the core does when a run begins: a create or an adoption gets a new id. */
    begin(plan: Plan) {
      const { operation, name, spec } = plan.intent;
      const known = clusters.get(name);
      const isNew = !known || operation === 'create' || operation === 'adopt';
      const cluster = isNew ? newCluster(name, spec ?? known?.spec) : known;
      if (operation !== 'adopt' || spec) {
        clusters.set(name, cluster);
      }
      const { id, ledger, secrets } = cluster;
      const lines: string[] = [];
      const context: StepContext = {
        clusterId: id,
        requestId: randomUUID(),
        plan,
        requester: 'user:default/developer',
        approvers: ['user:default/platform-1'],
        signal: new AbortController().signal,
        log: async line => void lines.push(line),
        record: async made => void ledger.add(keyOf(made)),
        forget: async made => void ledger.delete(keyOf(made)),
        readLedger: async () => madeIn(ledger),
        secrets,
      };
      return { ...context, lines, ledger, cluster, whileWaiting };
    },
  };
}

export type MemoryRecords = ReturnType<typeof memoryRecords>;
export type TestContext = ReturnType<MemoryRecords['begin']>;

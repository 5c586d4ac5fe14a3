import { omit } from 'lodash';
import { shootStrategy } from '../../sandbox/src/gardener/admission/shootStrategy';
import { existingShoots } from '../../sandbox/src/gardener/landscape/existingShoots';
import { gardenObjects } from '../../sandbox/src/gardener/landscape/gardenObjects';
import type { Shoot } from '../../sandbox/src/gardener/types';
import type { ApiObject } from '../../sandbox/src/kubernetes/objects';
import { Store } from '../../sandbox/src/kubernetes/Store';

const generation = 'v1.107';
const landscape = gardenObjects(generation);

function admittedShoots(): Shoot[] {
  const store = new Store();
  landscape.forEach(object => store.seed(object));
  return existingShoots(generation, shootStrategy(generation, store, false));
}

/** The sandbox's Shoots, which have Gardener's defaults and a full status, in mixed health. */
const models = admittedShoots();
const healthy = models.find(({ metadata }) => metadata.name === 'ci-runners')!;

/** Each is the name of a project too. */
export const targetNames = Array.from(
  { length: 20 },
  (_, index) => `fleet-${String(index + 1).padStart(2, '0')}`,
);

/** With fewer, some target would lack a kind of Shoot. */
export const smallestFleet = targetNames.length * models.length;

export const cloudProfiles = landscape.filter(
  ({ kind }) => kind === 'CloudProfile',
);

/** What a developer asks for. */
export const orderedSpec = omit(
  healthy.spec,
  'seedName',
  'dns',
  'cloudProfileName',
);

export function namespaceOf(target: string): string {
  return `garden-${target}`;
}

/** What a project holds before its first Shoot, the Namespace first. */
export function projectObjects(target: string): ApiObject[] {
  const namespace = namespaceOf(target);
  const labels = { 'project.gardener.cloud/name': target };
  return [
    {
      apiVersion: 'v1',
      kind: 'Namespace',
      metadata: { name: namespace, labels },
    },
    ...landscape
      .filter(({ kind }) => kind.endsWith('Binding'))
      .map(binding => ({
        ...binding,
        metadata: { name: binding.metadata.name, namespace },
      })),
  ];
}

function modelAt(index: number): Shoot {
  return models[Math.floor(index / targetNames.length) % models.length];
}

export function refAt(index: number): { target: string; name: string } {
  return {
    target: targetNames[index % targetNames.length],
    name: `${modelAt(index).metadata.name}-${String(index).padStart(6, '0')}`,
  };
}

export function shootAt(index: number): Shoot {
  const model = modelAt(index);
  const { labels, annotations, finalizers } = model.metadata;
  const { name } = refAt(index);
  return { ...model, metadata: { name, labels, annotations, finalizers } };
}

/**
 * A merge patch by which a Shoot of any kind loses a node, or else is being
 * reconciled. Either way, the cluster's message then holds the change's number.
 */
export function statusChange(change: number): object {
  const { lastOperation, conditions = [] } = healthy.status!;
  const text = `Change ${change}`;
  const losesNode = change % 3 === 0;
  return {
    status: {
      observedGeneration: 1,
      hibernated: false,
      lastErrors: null,
      lastOperation: {
        ...lastOperation,
        lastUpdateTime: new Date().toISOString(),
        ...(!losesNode && {
          state: 'Processing',
          progress: change % 100,
          description: text,
        }),
      },
      conditions: conditions.map(condition =>
        losesNode && condition.type === 'EveryNodeReady'
          ? { ...condition, status: 'False', message: text }
          : condition,
      ),
    },
  };
}

/** The number of the change that a cluster's message shows, or -1. */
export function changeShownIn(message: string): number {
  return Number(/Change (\d+)/.exec(message)?.[1] ?? -1);
}

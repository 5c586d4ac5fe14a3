import { randomUUID } from 'node:crypto';
import type { Change, Store } from '../kubernetes/Store';
import { healthLabel, withNodesMissing } from './controller/conditions';
import { started, succeeded } from './controller/operations';
import { scheduledSpec } from './controller/scheduling';
import { shoots } from './resources';
import { operationAnnotation, type Shoot, type ShootStatus } from './types';

export interface FleetSize {
  shoots: number;
  changesPerSecond: number;
}

const keeper = 'stand-in-fleet';
/** The controller lists its Shoots at every turn, which it could not do with thousands. */
export const outsideFleet = `status.gardener.name!=${keeper}`;

export function isInFleet(shoot: Shoot): boolean {
  return shoot.status?.gardener?.name === keeper;
}

const ailingShare = 0.05;
/** A prime above any size, so that its multiples reach every Shoot, in a scattered order. */
const stride = 611_953;

const nameOf = (index: number): string =>
  `fleet-${String(index + 1).padStart(5, '0')}`;

function isWell({ status }: Shoot): boolean {
  return (
    status?.lastOperation?.state === 'Succeeded' &&
    healthLabel(status) === 'healthy' &&
    !status.hibernated
  );
}

function asksForWork({ metadata, status }: Shoot): boolean {
  return Boolean(
    metadata.generation !== status?.observedGeneration ||
    metadata.deletionTimestamp ||
    metadata.annotations?.[operationAnnotation],
  );
}

/**
 * Thousands of Shoots whose status keeps changing, written straight to the
 * store. One that is given work passes to the controller for good.
 */
export class Fleet {
  private readonly store: Store;
  private readonly project: { name: string; namespace: string };
  private readonly ailing: string[] = [];
  private turn = 0;
  private timer?: NodeJS.Timeout;

  constructor(store: Store, project: { name: string; namespace: string }) {
    this.store = store;
    this.project = project;
    store.subscribe(change => this.handOver(change));
  }

  /** Adds the Shoots that are missing, as copies of those models that are well. */
  start(size: FleetSize, models: Shoot[]): void {
    const well = models.filter(isWell);
    for (let index = 0; index < size.shoots; index++) {
      if (!this.store.get(shoots.kind, this.project.namespace, nameOf(index)))
        this.store.put(this.copyOf(well[index % well.length], index));
    }
    if (size.changesPerSecond > 0) {
      this.timer = setInterval(
        () => this.changeOne(size.shoots),
        1000 / size.changesPerSecond,
      );
    }
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private copyOf(model: Shoot, index: number): Shoot {
    const shoot: Shoot = {
      ...model,
      metadata: {
        ...model.metadata,
        name: nameOf(index),
        uid: randomUUID(),
        labels: { team: index % 2 === 0 ? 'team-a' : 'team-b' },
        annotations: undefined,
        managedFields: undefined,
      },
      spec: { ...model.spec, dns: undefined },
    };
    Object.assign(shoot.spec, scheduledSpec(shoot, this.project.name));
    shoot.status = started(shoot, this.project.name);
    return {
      ...shoot,
      status: { ...succeeded(shoot, 'Reconcile'), gardener: { name: keeper } },
    };
  }

  /** Lets the longest ailing Shoot recover, or makes the next one ail or update. */
  private changeOne(count: number): void {
    if (this.ailing.length >= count * ailingShare) {
      const [name] = this.ailing.splice(0, 1);
      this.update(name, shoot => succeeded(shoot, 'Reconcile'));
      return;
    }
    const name = nameOf((this.turn++ * stride) % count);
    this.ailing.push(name);
    this.update(name, shoot =>
      this.turn % 2 === 0
        ? started(shoot, this.project.name)
        : { ...shoot.status, conditions: withNodesMissing(shoot) },
    );
  }

  private update(name: string, statusOf: (shoot: Shoot) => ShootStatus): void {
    const { namespace } = this.project;
    const shoot = this.store.get<Shoot>(shoots.kind, namespace, name);
    if (shoot && isInFleet(shoot))
      this.store.put({ ...shoot, status: statusOf(shoot) } as Shoot);
  }

  private handOver({ object }: Change): void {
    const shoot = object as Shoot;
    if (!isInFleet(shoot) || !asksForWork(shoot)) return;
    // Not before every watcher has heard of the change that led to this one.
    queueMicrotask(() =>
      this.update(shoot.metadata.name, ({ status }) => ({
        ...status,
        gardener: undefined,
      })),
    );
  }
}

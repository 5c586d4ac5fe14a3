import type { Store } from '../kubernetes/Store';
import { isInFleet } from './Fleet';
import { shoots } from './resources';
import type { Shoot } from './types';

/** As the gardenlet does, keeps a ConfigMap with its CA beside each Shoot that has an address. They all share one CA. */
export function publishAuthorities(store: Store, ca: string): void {
  store.subscribe(({ object, removed }) => {
    const shoot = object as Shoot;
    if (object.kind !== shoots.kind || isInFleet(shoot)) return;
    const { namespace } = shoot.metadata;
    const name = `${shoot.metadata.name}.ca-cluster`;
    // Not before every watcher has heard of the change that led to this one.
    queueMicrotask(() => {
      const published = store.get('ConfigMap', namespace, name);
      if (removed) {
        if (published) store.remove(published);
      } else if (!published && shoot.status?.advertisedAddresses?.length) {
        const configMap = {
          apiVersion: 'v1',
          kind: 'ConfigMap',
          metadata: { namespace, name },
          data: { 'ca.crt': ca },
        };
        store.seed(configMap);
      }
    });
  });
}

import type { JsonObject } from '@backstage/types';
import {
  differencesBetween,
  jsonObjectSchema,
} from '@slipway/plugin-cluster-common';
import type {
  MachinePool,
  RancherSpec,
} from '@slipway/plugin-cluster-common/internal';
import { cloneDeep, get, isEqual, omit, set } from 'lodash';
import { z } from 'zod';
import { withChanges } from '../shared/differences';
import {
  chartManifest,
  configNameOf,
  type Identity,
  newPoolEntry,
  poolEntry,
} from './manifests';
import { type Cluster, openStackAnnotation } from './objects';
import { noteFor } from './spec';

export interface Edit {
  before: RancherSpec;
  after: RancherSpec;
}

const poolsPath = 'spec.rkeConfig.machinePools';
const manifestPath = 'spec.rkeConfig.additionalManifest';

/** The pools that are new, or whose servers are to be replaced. */
export function poolsNeedingConfig({ before, after }: Edit): MachinePool[] {
  const shapeOf = (pool?: MachinePool): object => omit(pool, 'count', 'roles');
  return (after.machines.pools ?? []).filter(
    pool =>
      !isEqual(
        shapeOf(pool),
        shapeOf(before.machines.pools?.find(({ name }) => name === pool.name)),
      ),
  );
}

/** The live Cluster with one spec turned into another. All that a spec does not show stays as it is. */
export function editCluster(
  identity: Identity,
  cluster: Cluster,
  edit: Edit,
  { ownsController }: { ownsController: boolean },
): JsonObject {
  const { before, after } = edit;
  const edited = cloneDeep(
    withChanges(
      cluster.object,
      differencesBetween({ spec: before.spec }, { spec: after.spec }),
    ),
  );

  const entries = z.array(jsonObjectSchema).parse(get(edited, poolsPath));
  const reconfigured = poolsNeedingConfig(edit);
  const pools = after.machines.pools?.map(pool => {
    const index = cluster.pools.findIndex(({ name }) => name === pool.name);
    if (index < 0) return newPoolEntry(identity, pool);
    if (isEqual(pool, before.machines.pools?.[index])) return entries[index];
    const configName = reconfigured.includes(pool)
      ? configNameOf(identity, pool)
      : cluster.pools[index].machineConfigRef.name;
    return { ...entries[index], ...poolEntry(pool, configName) };
  });
  set(edited, poolsPath, pools);

  if (ownsController) {
    set(
      edited,
      ['metadata', 'annotations', openStackAnnotation],
      noteFor(after),
    );
    const [oldChart, chart] = [before, after].map(spec =>
      chartManifest(identity.name, spec),
    );
    if (chart !== oldChart) {
      set(
        edited,
        manifestPath,
        withChart(String(get(edited, manifestPath) ?? ''), chart),
      );
    }
  }
  return edited;
}

/** Others may have added manifests of their own beside the controller's. */
function withChart(manifest: string, chart: string): string {
  const others = manifest
    .split(/^---[ \t]*\r?\n/m)
    .filter(
      part =>
        part.trim() &&
        !/^\s+chart: ["']?openstack-cloud-controller-manager/m.test(part),
    );
  return [chart, ...others].join('---\n');
}

import { difference, uniq } from 'lodash';
import { pathOfLink, unlessRefused } from '../../../connectors/google';
import type { Run } from './kinds';
import { idsIn, ledgerKinds, zonesIn } from './ledger';
import { listIn, zonesOfRegion } from './machines';
import { findBuckets, findMadeByCluster, isLabelled } from './madeByCluster';
import { hasMark } from './marks';
import { releaseNat } from './nat';
import { foundAt, isIn, refOf, type Collection, type Row } from './rows';
import { rowsOf } from './table';
import { announce, inParallel, type Removal } from './waves';

/** Of what the cluster made itself. It refers to Slipway's resources, and so goes first. */
const beforeTable: Collection[][] = [
  ['forwardingRules', 'firewalls'],
  ['targetPools', 'backendServices', 'addresses'],
  ['healthChecks', 'httpHealthChecks', 'instanceGroups', 'instances'],
];

export async function tearDown(run: Run, removal: Removal): Promise<void> {
  const { step } = run;
  const table = await tableOf(run);
  const inTable = table.flatMap(row =>
    row.kind === 'compute' ? row.path : [],
  );
  const zones = await zonesOfRegion(run);
  const instances = await stopInstances(run, zones);

  const paths = difference(
    uniq([
      // Such as workers beyond the approved number, and those of the cluster's own machine sets.
      ...instances,
      ...(await findMadeByCluster(run, zones, [...instances, ...inTable])),
      ...(await idsIn(step, ledgerKinds.madeByCluster)),
    ]),
    inTable,
  );
  for (const id of paths) {
    await step.record({ kind: ledgerKinds.madeByCluster, id });
  }
  const found = paths.map(foundAt);

  for (const collections of beforeTable) {
    await removal.remove(found.filter(isIn(...collections)));
  }
  await removal.remove(table);
  await removal.remove([
    ...found.filter(isIn('disks')),
    ...(await findBuckets(run)),
  ]);
  await releaseNat(run, removal);
}

async function tableOf({ layout, step }: Run): Promise<Row[]> {
  // The target may name another public zone by now.
  const publicZone =
    (await zonesIn(step)).find(
      ({ name }) => !name.startsWith(layout.infraId),
    ) ?? layout.publicZone;
  // Members go with their pool or group.
  return rowsOf({ ...layout, publicZone }, []).filter(
    ({ kind }) => kind !== 'members',
  );
}

/** A running cluster would make again what is taken from it. Resolves to the paths of all its instances. */
async function stopInstances(run: Run, zones: string[]): Promise<string[]> {
  const instances = (await listIn(run, zones, 'instances')).filter(
    live => isLabelled(live, run) || hasMark(live, run.step.clusterId),
  );
  const writes = instances
    .filter(({ status }) => status === 'RUNNING')
    .map(({ name, selfLink }) => ({
      message: `Stopping the instance ${name}.`,
      // One that will not stop may still be deleted, or else is listed then.
      perform: () =>
        unlessRefused(
          run.google.compute.stop(refOf<'instances'>(pathOfLink(selfLink))),
          400,
          403,
        ),
    }));
  await announce(run, writes);
  await inParallel(writes, ({ perform }) => perform());
  return instances.map(({ selfLink }) => pathOfLink(selfLink));
}

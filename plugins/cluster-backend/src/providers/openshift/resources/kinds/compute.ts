import type { JsonObject } from '@backstage/types';
import { compact } from 'lodash';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRefusal } from '../../../../connectors/google';
import { backOffMs } from '../../../../connectors/retry';
import { TargetUnavailableError } from '../../../../connectors/TargetUnavailableError';
import { bootstrapUserData } from '../../installer';
import { titleOf } from '../describe';
import { subnetOf } from '../layout';
import { hasMark, markOf, strangerAt } from '../marks';
import { refOf, type BucketRow, type ComputeRow } from '../rows';
import {
  notOurs,
  type Kind,
  type Run,
  type Supplies,
  type Write,
} from './kind';

/** Whoever has the link has every secret of the cluster. */
const signedUrlLifeMs = 60 * 60_000;
/** An instance whose creation has failed, or that is being deleted, is `STOPPING` until it is gone. */
const unsettled = [
  'PENDING',
  'PROVISIONING',
  'STAGING',
  'RESERVING',
  'STOPPING',
  'DELETING',
];
const polling = { firstMs: 25, longestMs: 5000 };
const mostLooks = 120;

export const compute: Kind<ComputeRow> = {
  async toMake(row, run, supplies) {
    if (await isMade(row, run)) return undefined;
    const description = compact([
      markOf(run.step.clusterId),
      row.body.description,
    ]).join(' ');
    return {
      message: `Creating the ${titleOf(row)} in ${row.project}.`,
      async perform() {
        const late = await lateFieldsOf(row, run, supplies);
        const body = { ...row.body, ...late, description };
        try {
          await run.google.compute.insert(refOf(row.path), body);
        } catch (failure) {
          // The operation of an interrupted try has got there first.
          if (!isRefusal(failure, 409)) throw failure;
          if (!(await isMade(row, run))) throw stillBusy(row);
        }
      },
    };
  },

  async toRemove(row, run) {
    const live = await run.google.compute.get(refOf(row.path));
    if (!live) return undefined;
    const isOurs = row.stage === 'found' || hasMark(live, run.step.clusterId);
    return isOurs ? deletionOf(row, run) : notOurs;
  },
};

function deletionOf(row: ComputeRow, { google }: Run): Write {
  return {
    message: `Deleting the ${titleOf(row)} in ${row.project}.`,
    perform: () => google.compute.delete(refOf(row.path)),
  };
}

/** Waits for what an interrupted try began, since its operation may still fail. */
async function isMade(row: ComputeRow, run: Run): Promise<boolean> {
  const { clusterId, signal } = run.step;
  for (let looks = 0; looks < mostLooks; looks++) {
    const live = await run.google.compute.get(refOf(row.path));
    if (!live) return false;
    if (!hasMark(live, clusterId)) throw strangerAt(row);
    const status = 'status' in live ? live.status : undefined;
    if (!unsettled.includes(status ?? '')) return true;
    await sleep(backOffMs(looks, polling), undefined, { signal });
  }
  throw stillBusy(row);
}

function stillBusy(row: ComputeRow): Error {
  return new TargetUnavailableError(
    `Google is still at work on the ${titleOf(row)}.`,
  );
}

export async function addressOf(
  row: ComputeRow,
  { google, step }: Run,
): Promise<string | undefined> {
  const live = await google.compute.get(refOf<'addresses'>(row.path));
  return (live && hasMark(live, step.clusterId) && live.address) || undefined;
}

async function lateFieldsOf(
  { collection, machine }: ComputeRow,
  run: Run,
  supplies: Supplies,
): Promise<JsonObject> {
  if (collection === 'images') return { sourceImage: await supplies.image() };
  if (!machine) return {};

  const { role, address, bucket } = machine;
  const value = bucket
    ? await pointerInto(bucket, run, supplies)
    : await supplies.ignition(role);
  const natIP = address && (await addressOf(address, run));
  return {
    metadata: { items: [{ key: 'user-data', value }] },
    ...(natIP && {
      networkInterfaces: [
        {
          subnetwork: subnetOf(run.layout, role),
          accessConfigs: [{ type: 'ONE_TO_ONE_NAT', natIP }],
        },
      ],
    }),
  };
}

async function pointerInto(
  bucket: BucketRow,
  { google }: Run,
  supplies: Supplies,
): Promise<string> {
  const name = 'bootstrap.ign';
  await google.storage.upload(
    bucket,
    name,
    await supplies.ignition('bootstrap'),
  );
  return bootstrapUserData(
    { ignition: { master: await supplies.ignition('master') } },
    await google.storage.signedUrl(bucket, name, signedUrlLifeMs),
  );
}

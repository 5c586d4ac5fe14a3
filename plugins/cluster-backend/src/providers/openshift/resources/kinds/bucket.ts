import type { Bucket } from '../../../../connectors/google';
import { titleOf } from '../describe';
import { markLabel, strangerAt } from '../marks';
import type { BucketRow } from '../rows';
import { notOurs, type Kind, type Run } from './kind';

export const bucket: Kind<BucketRow> = {
  async toMake(row, run) {
    const { google, step, layout } = run;
    const live = await look(row, run);
    if (live && !isOurs(live, run)) throw strangerAt(row);
    if (live) return undefined;
    return {
      message: `Creating the ${titleOf(row)} in ${row.project}.`,
      perform: () =>
        google.storage.createBucket(row, {
          location: layout.region,
          labels: { ...layout.labels, [markLabel]: step.clusterId },
          iamConfiguration: {
            uniformBucketLevelAccess: { enabled: true },
            publicAccessPrevention: 'enforced',
          },
          // By default a deleted file, and so the cluster's secrets, can be had back for a week.
          softDeletePolicy: { retentionDurationSeconds: '0' },
        }),
    };
  },

  async toRemove(row, run) {
    const live = await look(row, run);
    if (!live) return undefined;
    if (row.stage !== 'found' && !isOurs(live, run)) return notOurs;
    return {
      message: `Deleting the ${titleOf(row)} in ${row.project}.`,
      perform: () => run.google.storage.deleteBucket(row),
    };
  },
};

/** Names are global, and only a list is confined to the project. */
async function look(
  { project, name }: BucketRow,
  { google }: Run,
): Promise<Bucket | undefined> {
  const buckets = await google.storage.buckets(project, name);
  return buckets.find(each => each.name === name);
}

function isOurs({ labels }: Bucket, { step }: Run): boolean {
  return labels?.[markLabel] === step.clusterId;
}

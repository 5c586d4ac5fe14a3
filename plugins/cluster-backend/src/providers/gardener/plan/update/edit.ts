import type { JsonObject } from '@backstage/types';
import type { Difference } from '@slipway/plugin-cluster-common';
import { get } from 'lodash';
import { withChanges } from '../../addresses';
import { minorOf } from '../../profile/versions';
import { readShootSpec } from '../../shoot';

/** The whole Shoot with these changes made, and every other field as it was. */
export function edit(object: JsonObject, changes: Difference[]): JsonObject {
  const edited = withChanges(object, changes);
  const { cloudProfile, cloudProfileName, kubernetes } = readShootSpec(edited);
  // Beside cloudProfile the old field is the server's copy of it, which no spec shows.
  const isCopyStale =
    cloudProfile &&
    cloudProfileName === get(object, 'spec.cloudProfileName') &&
    changes.some(
      ({ path }) =>
        path.startsWith('spec.cloudProfile.') ||
        (path === 'spec.kubernetes.version' &&
          (minorOf(kubernetes?.version) ?? 0) >= 34),
    );
  return isCopyStale
    ? withChanges(edited, [{ address: ['spec', 'cloudProfileName'] }])
    : edited;
}

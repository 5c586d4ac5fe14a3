import type { StepContext } from '../../provider';
import {
  confirmationAnnotation,
  confirmedForAnnotation,
} from '../confirmation';
import type { Project } from '../Project';
import type { LiveShoot } from '../status/liveShoot';

/** Has Gardener guard the Shoot against deletion again. */
export async function unconfirm(
  { client, resources, namespace }: Project,
  { signal, log }: StepContext,
  shoot: LiveShoot,
): Promise<void> {
  const { name, resourceVersion } = shoot.metadata;
  const annotations = {
    [confirmationAnnotation]: null,
    [confirmedForAnnotation]: null,
  };
  await log(
    `Taking the deletion confirmation off the Shoot ${namespace}/${name}.`,
  );
  const metadata = { resourceVersion, annotations };
  await client.patch(resources.Shoot, name, { metadata }, { signal });
}

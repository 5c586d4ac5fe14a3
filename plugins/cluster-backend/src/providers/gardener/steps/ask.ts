import type { StepContext } from '../../provider';
import type { Project } from '../Project';
import { operationAnnotation, stampAnnotation } from '../shoot';
import { hasFailed, type LiveShoot, readLiveShoot } from '../status/liveShoot';
import { revisionOf } from '../status/revision';
import { type Written, writtenAs } from './written';

/**
 * Asks Gardener for an operation. Gardener takes its annotation off again, so
 * the same write leaves a stamp, by which a repeat and the judge know of it.
 */
export async function ask(
  { client, resources, namespace }: Project,
  { requestId, signal, log }: StepContext,
  shoot: LiveShoot,
  operation: string,
): Promise<Written> {
  const { name, resourceVersion } = shoot.metadata;
  const stamp = [requestId, resourceVersion, earlierEndOf(shoot)].join(' ');
  const annotations = {
    [operationAnnotation]: operation,
    [stampAnnotation]: stamp.trim(),
  };
  await log(`Asking Gardener for "${operation}" on ${namespace}/${name}.`);
  const metadata = { resourceVersion, annotations };
  return writtenWithStamp(
    readLiveShoot(
      await client.patch(resources.Shoot, name, { metadata }, { signal }),
    ),
  );
}

export function wasAskedBy(
  { requestId }: StepContext,
  shoot: LiveShoot,
): boolean {
  return revisionOf(shoot).stamp?.split(' ')[0] === requestId;
}

/** For a step that finds its write already made: a Shoot that has failed since is retried. */
export async function resume(
  project: Project,
  step: StepContext,
  shoot: LiveShoot,
): Promise<Written> {
  const { asked, endedAt } = revisionOf(shoot);
  const written = wasAskedBy(step, shoot)
    ? writtenWithStamp(shoot)
    : writtenAs(shoot);
  const isAskedAlready =
    written.stamp &&
    (asked === 'retry' || (endedAt && endedAt === written.earlierEnd));
  if (hasFailed(shoot) && !isAskedAlready) {
    return ask(project, step, shoot, 'retry');
  }
  await step.log(
    `The Shoot ${project.namespace}/${shoot.metadata.name} is already as planned.`,
  );
  return written;
}

function writtenWithStamp(shoot: LiveShoot): Written {
  const { stamp } = revisionOf(shoot);
  return { ...writtenAs(shoot), stamp, earlierEnd: stamp?.split(' ')[2] };
}

/** Times are in whole seconds, so one of this second cannot tell two operations apart. */
function earlierEndOf(shoot: LiveShoot): string {
  const { endedAt = '' } = revisionOf(shoot);
  return Date.now() - Date.parse(endedAt) >= 1000 ? endedAt : '';
}

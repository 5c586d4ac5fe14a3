import type { Outlook } from '@slipway/plugin-cluster-common';
import { rotateTokenAction } from '@slipway/plugin-cluster-common/internal';
import { get } from 'lodash';
import semver from 'semver';
import type { Observation } from '../../provider';
import { supportOf } from '../../shared/kubernetesSupport';
import { foreignTokenMessage } from '../secrets';
import { revisionSchema } from './revision';

/** Pure. */
export function outlookOf(
  { versions }: { versions: string[] },
  observation: Observation,
  now = new Date(),
): Outlook {
  const reason = obstacleToRotation(observation);
  const version = versionOf(observation);
  const support = supportOf(version, versions, now);
  const next = nextMinorOf(version, versions);
  const label = next
    ? `End of support: upgrade to ${next} before it`
    : 'End of support: the target offers no next minor version yet';
  return {
    support,
    upcoming:
      support?.classification === 'supported' && support.endsAt
        ? [{ label, at: support.endsAt }]
        : [],
    actions: [
      {
        id: rotateTokenAction,
        title: 'Rotate the bootstrap token',
        description:
          'Replaces the token with which hosts join. Nodes that have joined are not affected.',
        allowed: !reason,
        ...(reason && { reason }),
      },
    ],
  };
}

/** As it runs or, while that is not known, as approved. */
function versionOf({ status, spec }: Observation): string {
  return status.version ?? String(get(spec, ['hiera', 'k8s::version']));
}

/** Its newest patch. An upgrade cannot skip a minor version. */
function nextMinorOf(version: string, offered: string[]): string | null {
  const parsed = semver.parse(version);
  return (
    parsed &&
    semver.maxSatisfying(offered, `${parsed.major}.${parsed.minor + 1}.x`)
  );
}

function obstacleToRotation({
  status,
  revision,
}: Observation): string | undefined {
  if (revisionSchema.parse(revision).credentials !== 'generated') {
    return foreignTokenMessage;
  }
  if (status.phase === 'deleting') return 'The cluster is being deleted.';
  return status.phase === 'creating' || status.phase === 'failed'
    ? 'The cluster has not been created yet.'
    : undefined;
}

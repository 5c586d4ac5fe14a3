import { toError } from '@backstage/errors';
import type { TargetCheckup } from '@slipway/plugin-cluster-common';
import { TargetUnavailableError } from '../connectors/TargetUnavailableError';
import { expiryStage } from './noticeExpiry';
import type { ConnectedTarget } from './Targets';

type Access = Pick<
  TargetCheckup,
  'reachable' | 'description' | 'error' | 'missingRights' | 'advice'
>;

async function checkAccess({
  name,
  connection,
  provider: { remedies },
}: ConnectedTarget): Promise<Access> {
  try {
    const check = await connection.check();
    const advice = check.missingRights.length > 0 ? [remedies.rights] : [];
    return { reachable: true, ...check, advice };
  } catch (error) {
    const mayPass =
      error instanceof TargetUnavailableError && !error.needsOperator;
    return {
      reachable: false,
      error: toError(error).message,
      missingRights: [],
      advice: mayPass
        ? [
            "Check that it is up, and that the portal's host can reach it. Its approved requests wait, and go on by themselves.",
          ]
        : [
            `Check cluster.targets.${name}, and the files that it names.`,
            remedies.credentials,
          ],
    };
  }
}

/** Asks the target now, and says what to do about whatever is amiss. */
export async function checkUp(target: ConnectedTarget): Promise<TargetCheckup> {
  const access = await checkAccess(target);
  const life = target.connection.credentialsLife();
  const stage = life && expiryStage(life, Date.now());
  const renewal = stage ? [target.provider.remedies.credentials] : [];
  return {
    ...access,
    credentials: life && {
      expiresAt: life.expiresAt.toISOString(),
      state: stage ?? 'valid',
    },
    advice: [...new Set([...access.advice, ...renewal])],
    checkedAt: new Date().toISOString(),
  };
}

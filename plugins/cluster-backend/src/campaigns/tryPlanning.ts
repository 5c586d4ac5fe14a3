import type { LoggerService } from '@backstage/backend-plugin-api';
import type { Plan } from '@slipway/plugin-cluster-common';
import { TargetUnavailableError } from '../connectors/TargetUnavailableError';
import { explainError } from '../database/explainError';

/** A fault of the target is thrown, as it concerns all members there. Any other costs only this one, and comes in words. */
export async function tryPlanning(
  plan: () => Promise<Plan>,
  logger: LoggerService,
): Promise<Plan | string> {
  try {
    return await plan();
  } catch (error) {
    if (error instanceof TargetUnavailableError) {
      throw error;
    }
    return `It could not be planned. ${explainError(error, logger)}`;
  }
}

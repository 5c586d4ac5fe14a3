import type { Finding } from '@slipway/plugin-cluster-common';
import type { Quota } from '../../../connectors/google';
import { error } from '../../shared/findings';
import type { QuotaNeed } from '../resources';
import type { Site } from '../Site';
import { gcpAt } from './Findings';

/** By metric. One without a limit is left out. */
export function freeOf(quotas: Quota[] = []): Record<string, number> {
  return Object.fromEntries(
    quotas
      .filter(({ limit }) => (limit ?? 0) >= 0)
      .map(({ metric, limit, usage }) => [
        metric,
        Math.max((limit ?? 0) - (usage ?? 0), 0),
      ]),
  );
}

export async function checkQuota(
  { google }: Site,
  { project, region }: { project: string; region: string },
  needs: QuotaNeed[],
): Promise<Finding[]> {
  const own = needs.filter(need => need.project === project);
  if (own.length === 0) return [];
  const [regional, global] = await Promise.all([
    google.compute.region(project, region).then(found => found?.quotas ?? []),
    google.compute.globalQuotas(project),
  ]);
  return own.flatMap(({ metric, amount }) => {
    // A project has some of a region's metrics too, but counts only global resources in them.
    const isRegional = regional.some(quota => quota.metric === metric);
    const free = freeOf(isRegional ? regional : global)[metric] ?? Infinity;
    if (amount <= free) return [];
    const where = isRegional ? `${project}, ${region}` : project;
    const message = `The quota ${metric} is short in project ${where}: this needs ${amount}, and ${free} ${free === 1 ? 'is' : 'are'} free. Ask for less, or have the quota raised.`;
    return [error('quota-short', gcpAt, message)];
  });
}

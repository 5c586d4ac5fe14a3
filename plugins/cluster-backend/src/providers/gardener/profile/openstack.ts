import { uniq } from 'lodash';
import type { Profile } from './schema';

/**
 * Names and patterns. A region's own entries displace the general ones. Those
 * of every domain count, since only the cloud secret says which one applies.
 */
export function floatingPoolsOf(profile: Profile, region: string): string[] {
  const pools = profile.providerConfig?.constraints?.floatingPools ?? [];
  const displacesGeneral = pools.some(
    pool => pool.region === region && !pool.domain && !pool.nonConstraining,
  );
  return uniq(
    pools
      .filter(pool =>
        pool.region ? pool.region === region : pool.domain || !displacesGeneral,
      )
      .map(({ name }) => name),
  );
}

/** A `*` stands for the start or the end of a name. */
export function matchesFloatingPool(pattern: string, name: string): boolean {
  const fixed = pattern.replace(/^\*|\*$/g, '');
  if (pattern.startsWith('*')) {
    return pattern.endsWith('*') ? name.includes(fixed) : name.endsWith(fixed);
  }
  return pattern.endsWith('*') ? name.startsWith(fixed) : name === pattern;
}

export function loadBalancerProvidersOf(
  profile: Profile,
  region: string,
): string[] {
  const all = profile.providerConfig?.constraints?.loadBalancerProviders ?? [];
  const regional = all.filter(each => each.region === region);
  const valid =
    regional.length > 0 ? regional : all.filter(each => !each.region);
  return uniq(valid.map(({ name }) => name));
}

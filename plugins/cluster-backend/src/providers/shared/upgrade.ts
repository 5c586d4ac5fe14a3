import type { JsonObject } from '@backstage/types';
import type { SpecChange } from '@slipway/plugin-cluster-common';
import type { Amendment } from '../provider';

const order = new Intl.Collator('en', { numeric: true });

function bare(version: string): string {
  return version.replace(/^v/, '');
}

/** Semantic versioning would ignore a `+rke2r2`. */
function compare(one: string, other: string): number {
  return order.compare(bare(one), bare(other));
}

/** `v1.33.5+rke2r1` is within itself, `1.33.5` and `1.33`, and not within `1.3`. */
function isWithin(version: string, line: string): boolean {
  const [whole, start] = [version, line].map(bare);
  return whole.startsWith(start) && !/^\w/.test(whole.slice(start.length));
}

/** Whether a version is the wanted one or past it. Within a wanted minor, there may be a newer patch. */
export function hasReached(current: string, wanted: string): boolean {
  return isWithin(current, wanted)
    ? bare(current) === bare(wanted)
    : compare(current, wanted) > 0;
}

/** The newest release within what is wanted, the cluster's own among them. With none, it is what was asked. */
export function resolveUpgrade(
  wanted: string,
  current: string,
  offered: readonly string[],
): string {
  const fitting = [current, ...offered].filter(each => isWithin(each, wanted));
  return fitting.sort(compare).at(-1) ?? wanted;
}

/** Takes an upgrade, and no other kind of change. */
export function amendVersion(
  change: SpecChange,
  cluster: {
    current: string;
    /** Absent where only the plan can know them. */
    offered?: readonly string[];
    patchOf: (version: string) => JsonObject;
  },
): Amendment | undefined {
  if (change.kind !== 'upgrade') return undefined;
  const { current, offered, patchOf } = cluster;
  const wanted = bare(change.version);
  const version = offered ? resolveUpgrade(wanted, current, offered) : wanted;
  if (hasReached(current, version)) {
    const message = `It has Kubernetes ${current} already.`;
    return { state: 'unchanged', message };
  }
  return offered && !offered.includes(version)
    ? { state: 'excluded', message: `Its target does not offer ${wanted}.` }
    : { patch: patchOf(version) };
}

import { kubernetesMinorOf } from '@slipway/plugin-cluster-common/internal';

const order = new Intl.Collator('en', { numeric: true });

/** A later patch or build, or the next minor: no downgrade, and no skipped minor. */
export function nextVersions(
  current: string,
  offered: readonly string[],
): string[] {
  const minor = kubernetesMinorOf(current) ?? Infinity;
  return offered.filter(
    version =>
      order.compare(version, current) > 0 &&
      (kubernetesMinorOf(version) ?? Infinity) <= minor + 1,
  );
}

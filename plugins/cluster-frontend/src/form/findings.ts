import type { Finding } from '@slipway/plugin-cluster-common';

function isWithin(path: string, parent: string): boolean {
  return (
    path === parent ||
    path.startsWith(`${parent}.`) ||
    path.startsWith(`${parent}[`)
  );
}

/** The findings about any of the paths, or about something inside one. */
export function findingsAt(
  findings: readonly Finding[],
  ...paths: string[]
): Finding[] {
  return findings.filter(finding =>
    paths.some(path => isWithin(finding.path, path)),
  );
}

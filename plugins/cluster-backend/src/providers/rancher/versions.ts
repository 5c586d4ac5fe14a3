export const versionPattern = /^v1\.\d+\.\d+\+rke2r\d+$/;

/** Negative if the first is the older. Semantic versioning would ignore the `+rke2r2`. */
export function compareVersions(one: string, other: string): number {
  return one.localeCompare(other, 'en', { numeric: true });
}

export function newestFirst(versions: string[]): string[] {
  return [...versions].sort(compareVersions).reverse();
}

import { coerce } from 'semver';

export interface VersionColumns {
  version: string | null;
  minor: string | null;
  /** Digits that sort as the version does, in any collation. Empty if it has no number. */
  version_order: string;
}

export function versionColumns(reported = ''): VersionColumns {
  const version = reported.replace(/^v/, '');
  const parsed = coerce(version);
  return {
    version: version || null,
    minor: parsed && `${parsed.major}.${parsed.minor}`,
    version_order: (parsed?.version.split('.') ?? [])
      .map(part => part.padStart(6, '0'))
      .join(''),
  };
}

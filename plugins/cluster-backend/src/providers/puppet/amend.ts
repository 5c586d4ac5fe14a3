import type { JsonObject } from '@backstage/types';
import type { SpecChange } from '@slipway/plugin-cluster-common';
import type { Amendment } from '../provider';
import { amendVersion } from '../shared/upgrade';
import { isHash, valueOf } from './parameters';
import { versionKey } from './rules/versions';
import type { Config } from './Site';

export function amendHiera(
  { moduleVersion, versions }: Config,
  change: SpecChange,
  { hiera }: JsonObject,
): Amendment | undefined {
  const given = isHash(hiera) ? hiera : {};
  return amendVersion(change, {
    current: String(valueOf(given, versionKey, moduleVersion)),
    offered: versions,
    patchOf: version => ({ hiera: { [versionKey]: version } }),
  });
}

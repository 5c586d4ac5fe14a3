import type { JsonObject } from '@backstage/types';
import { get } from 'lodash';
import type { Footprint, NodeRange } from '../../provider';
import { readShootSpec, workersOf } from '../shoot';
import { awakeShare } from './awakeShare';

/** Where the first is left out, the infrastructure's own setting fills it in. */
const nodeRangePaths = [
  'spec.networking.nodes',
  'spec.provider.infrastructureConfig.networks.workers',
];

export function footprintOf(document: JsonObject): Footprint {
  const spec = readShootSpec(document);
  return {
    machines: workersOf(spec).map(({ machine, minimum, maximum }) => ({
      type: machine?.type ?? '',
      min: Math.max(minimum ?? 0, 0),
      max: Math.max(maximum ?? 0, 0),
    })),
    awake: awakeShare(spec),
  };
}

export function nodeRangesOf(document: JsonObject): NodeRange[] {
  for (const path of nodeRangePaths) {
    const cidr = get(document, path);
    if (typeof cidr === 'string') return [{ path, cidr }];
  }
  return [];
}

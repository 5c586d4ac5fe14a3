import type { Finding } from '@slipway/plugin-cluster-common';
import { uniq } from 'lodash';
import type { NodeRange } from '../providers/provider';
import { overlaps, parseRange } from '../providers/shared/addressRanges';
import { warning } from '../providers/shared/findings';

export interface Neighbour {
  ref: string;
  ranges: NodeRange[];
}

const namesShown = 3;

/** Gives away nothing of a neighbour but its name. */
export function warnOfOverlaps(
  ranges: NodeRange[],
  neighbours: Neighbour[],
  network: string,
): Finding[] {
  return ranges.flatMap(({ path, cidr }) => {
    const own = parseRange(cidr);
    const clashes = (other: NodeRange): boolean => {
      const range = parseRange(other.cidr);
      return Boolean(own && range && overlaps(own, range));
    };
    const refs = uniq(
      neighbours
        .filter(each => each.ranges.some(clashes))
        .map(({ ref }) => ref),
    ).sort();
    if (refs.length === 0) {
      return [];
    }
    const rest = refs.length - namesShown;
    const names = new Intl.ListFormat('en').format([
      ...refs.slice(0, namesShown),
      ...(rest > 0 ? [`${rest} more`] : []),
    ]);
    return warning(
      'node-range-overlap',
      path,
      `${cidr} overlaps the node range of ${names} on the routed network ${network}, so traffic between them cannot be routed. Choose a free range.`,
    );
  });
}

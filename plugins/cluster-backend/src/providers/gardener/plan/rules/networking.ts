import ipaddr from 'ipaddr.js';
import { sizeOf } from '../../describe';
import {
  overlaps,
  parseRange,
  type Range,
} from '../../../shared/addressRanges';
import { error, warning } from '../../../shared/findings';
import type { ShootSpec } from '../../shoot';
import { checkRange } from './cidr';
import { type Findings, required, type RuleContext } from './context';

const keys = ['nodes', 'pods', 'services'] as const;

/** Gardener maps its own traffic into these. */
const reserved = ['240.0.0.0/6', '244.0.0.0/8'].map(ipaddr.parseCIDR);

/** Private ranges to offer instead, none of which overlaps another. */
const spare = [
  '10.250.0.0/16',
  '10.96.0.0/12',
  '10.112.0.0/12',
  '172.16.0.0/12',
  '100.96.0.0/11',
];

const defaultNodeMask = 24;

export function* checkNetworking({ spec, workerless }: RuleContext): Findings {
  const { networking } = spec;
  if (!workerless && !networking?.type) {
    yield required(
      'spec.networking.type',
      'Name the network plugin, such as cilium or calico.',
    );
  }

  const ranges = keys.flatMap(key => {
    const range = parseRange(networking?.[key]);
    return range ? [{ key, range }] : [];
  });
  const isFree = (range: Range): boolean =>
    !ranges.some(each => overlaps(each.range, range));
  const free = spare.find(text => isFree(ipaddr.parseCIDR(text)));
  const advice = free
    ? `Use a free range, such as ${free}.`
    : 'Use a free range.';

  for (const key of keys) {
    const text = networking?.[key];
    if (text !== undefined) yield* checkRange(text, `spec.networking.${key}`);
  }
  for (const [index, { key, range }] of ranges.entries()) {
    const path = `spec.networking.${key}`;
    const clash = ranges
      .slice(0, index)
      .find(each => overlaps(each.range, range));
    if (clash) {
      yield error(
        'cidr-overlap',
        path,
        `This overlaps the range for ${clash.key}, ${networking?.[clash.key]}. ${advice}`,
      );
    } else if (reserved.some(each => overlaps(each, range))) {
      yield error(
        'cidr-reserved',
        path,
        `Gardener keeps 240.0.0.0 to 244.255.255.255 for itself. ${advice}`,
      );
    }
  }
  yield* checkRoomForNodes(spec);
}

function* checkRoomForNodes(spec: ShootSpec): Findings {
  const [address, bits] = parseRange(spec.networking?.pods) ?? [];
  if (address?.kind() !== 'ipv4' || bits === undefined) return;
  const mask =
    spec.kubernetes?.kubeControllerManager?.nodeCIDRMaskSize ?? defaultNodeMask;
  const room = Math.floor(2 ** (mask - bits));
  const { max } = sizeOf(spec).nodes;
  if (max > room) {
    yield warning(
      'pod-range-small',
      'spec.networking.pods',
      `Each node takes a /${mask} of this range, so it holds ${room} of the ${max} nodes that the pools may grow to, and it cannot be changed later. Use a /${mask - Math.ceil(Math.log2(max))} or larger.`,
    );
  }
}

import { warnOfOverlaps } from './warnOfOverlaps';

const ranges = (cidr: string) => [{ path: 'nodes', cidr }];

it.each([
  ['10.1.0.0/16', '10.1.0.0/16', true],
  ['10.1.0.0/16', '10.1.255.0/24', true],
  ['10.1.0.0/16', '10.0.0.0/8', true],
  ['10.1.0.0/16', '10.2.0.0/16', false],
  ['2001:db8::/48', '2001:DB8:0:1::/64', true],
  ['10.1.0.0/16', '::/0', false],
  ['10.1.0.0/16', 'none', false],
  ['10.1', '10.1.0.0/16', false],
])('%s overlaps %s: %s', (own, other, overlaps) => {
  const neighbours = [{ ref: 'edge/web', ranges: ranges(other) }];
  expect(warnOfOverlaps(ranges(own), neighbours, 'corp')).toHaveLength(
    overlaps ? 1 : 0,
  );
});

it('names a few neighbours once each, and not their ranges', () => {
  const neighbours = [...'edcbaa'].map(name => ({
    ref: `edge/${name}`,
    ranges: ranges('10.0.0.0/8'),
  }));
  expect(warnOfOverlaps(ranges('10.1.0.0/16'), neighbours, 'corp')).toEqual([
    {
      severity: 'warning',
      code: 'node-range-overlap',
      path: 'nodes',
      message:
        '10.1.0.0/16 overlaps the node range of edge/a, edge/b, edge/c, and 2 more on the routed network corp, so traffic between them cannot be routed. Choose a free range.',
    },
  ]);
});

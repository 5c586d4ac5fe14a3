import { expiryStage } from './noticeExpiry';

const day = (days: number) => new Date(days * 24 * 3600_000);

it.each([
  { name: 'nothing 15 days ahead', ends: 15, stage: undefined },
  { name: 'a warning 14 days ahead', ends: 14, stage: 'expiring' },
  {
    name: 'a warning for a new token of a week',
    issued: 0,
    ends: 7,
    stage: 'expiring',
  },
  {
    name: 'no warning for a token of hours',
    issued: 0,
    ends: 0.25,
    stage: undefined,
  },
  {
    name: 'word of any that has expired',
    issued: -0.25,
    ends: 0,
    stage: 'expired',
  },
])('gives $name', ({ issued, ends, stage }) => {
  const issuedAt = issued === undefined ? undefined : day(issued);
  expect(expiryStage({ issuedAt, expiresAt: day(ends) }, 0)).toBe(stage);
});

import { approval, row } from './__testUtils__/auditFixtures';
import { describeGrounds } from './auditWords';
import { entryFacts } from './entryFacts';

const by = 'By platform-1 (platform, on-call)';

it.each([
  { name: 'votes', row: row(), lines: [by] },
  {
    name: 'a rule',
    row: row({ kind: 'automatic', approvers: [], rules: ['small'] }),
    lines: ['Rule: small'],
  },
  {
    name: 'an emergency that is still flagged',
    row: row({ kind: 'emergency' }),
    lines: [by, 'No second review yet'],
  },
  {
    name: 'an emergency that was reviewed',
    row: row({ kind: 'emergency', reviewedBy: 'user:default/platform-2' }),
    lines: [by, 'Reviewed by platform-2'],
  },
])('says that a change was allowed by $name', example => {
  expect(describeGrounds(example.row)).toEqual(example.lines);
});

it('passes over a detail that has another shape in another event', () => {
  const details = { policy: { small: 'true' }, groups: [] };
  expect(entryFacts({ ...approval, details })).toEqual([
    { label: 'Groups at the time', value: 'no group' },
  ]);
});

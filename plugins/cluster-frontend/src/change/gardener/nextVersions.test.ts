import { nextVersions } from './nextVersions';

const offered = [
  '2.10.0',
  '1.11.0',
  '1.10.1',
  '1.10.0',
  '1.9.10',
  '1.9.2',
  '1.8.30',
].map(version => ({ version, classification: 'supported' as const }));

it.each([
  [
    'offers later patches and the next minor',
    '1.9.2',
    ['1.10.1', '1.10.0', '1.9.10'],
  ],
  ['offers no earlier patch', '1.10.1', ['1.11.0']],
  ['goes on from a version that was dropped', '1.7.4', ['1.8.30']],
  ['skips no minor, even if that leaves nothing', '1.6.0', []],
  ['offers nothing after the newest', '1.11.0', []],
  [
    'offers every patch of a bare minor',
    '1.10',
    ['1.11.0', '1.10.1', '1.10.0'],
  ],
  ['offers nothing without a version', '', []],
])('%s', (_, current, expected) => {
  expect(nextVersions(current, offered).map(({ version }) => version)).toEqual(
    expected,
  );
});

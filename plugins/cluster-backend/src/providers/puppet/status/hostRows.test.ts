import { hostRows } from './hostRows';

const name = 'n1.example.com';
const absent = { name, isJoined: false, isReady: false };
const joined = { ...absent, isJoined: true };

it.each([
  {
    when: 'its Node is ready',
    nodes: [{ ...joined, isReady: true }],
    state: 'ready',
  },
  { when: 'its Node is not', nodes: [joined], state: 'not-ready' },
  { when: 'the API has no Node for it', nodes: [absent], state: 'waiting' },
  {
    when: 'a new API is not up yet',
    nodes: [absent],
    apiAnswers: false,
    isBeingCreated: true,
    state: 'waiting',
  },
  {
    when: 'the API has gone silent',
    nodes: [absent],
    apiAnswers: false,
    state: 'unknown',
  },
  { when: 'it runs no kubelet', nodes: [], state: 'unknown' },
])(
  'a host is $state when $when',
  ({ nodes, state, apiAnswers = true, isBeingCreated = false }) => {
    expect(
      hostRows([{ name, role: 'server' }], nodes, {
        apiAnswers,
        isBeingCreated,
      }),
    ).toMatchObject([{ name, state }]);
  },
);

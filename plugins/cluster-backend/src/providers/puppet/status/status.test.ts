import type { JsonObject } from '@backstage/types';
import type { WorkloadNode } from '../../shared/workload';
import { hostEntry } from '../ledger';
import { observationOf, type Sighting } from './observation';
import { outlookOf } from './outlook';
import type { Answer, Reading } from './reading';
import { Readings } from './Readings';

const hosts = [
  { name: 'cp', role: 'server' },
  { name: 'w1', role: 'node' },
] as const;

function node(name: string, changes: Partial<WorkloadNode> = {}): WorkloadNode {
  return { name, ready: true, taints: [], version: 'v1.31.6', ...changes };
}

function answer(changes: Partial<Answer> = {}): Answer {
  return {
    server: 'https://api.example',
    version: 'v1.31.6',
    nodes: [node('cp'), node('w1')],
    serving: { unapproved: [] },
    ...changes,
  };
}

const down = { fault: 'It is down.' };
const onlyServer = answer({ nodes: [node('cp')] });
const pushed = (operation: string, awaitedReview?: string) => ({
  operation,
  commit: 'c1',
  awaitedReview,
});

interface Scene extends Partial<Omit<Sighting, 'cluster'>> {
  reading?: Reading;
  isIdle?: boolean;
  hiera?: JsonObject;
  claimed?: string[];
}

function observe({
  reading = answer(),
  isIdle = true,
  hiera,
  claimed = [],
  ...sighting
}: Scene = {}) {
  const cluster = {
    id: 'id',
    name: 'web',
    isIdle,
    spec: { hosts: [...hosts], hiera: { 'k8s::version': '1.31.6', ...hiera } },
    made: claimed.map(name => hostEntry({ name, role: 'node' })),
  };
  return observationOf(
    { cluster, credentials: 'generated', push: pushed('create'), ...sighting },
    reading,
    3,
  );
}

describe('the status', () => {
  it.each<Scene & { case: string; is: string; says: string; codes?: string[] }>(
    [
      {
        case: 'all hosts have joined',
        is: 'ready healthy',
        says: '2 of 2 nodes ready.',
      },
      {
        case: 'nothing is pushed yet',
        isIdle: false,
        push: undefined,
        reading: down,
        is: 'creating unknown',
        says: 'not in the control repository',
      },
      {
        case: 'a create ended before its push',
        push: undefined,
        is: 'failed unknown',
        says: 'not in the control repository',
      },
      {
        case: 'a create awaits review',
        isIdle: false,
        push: pushed('create', 'the branch b'),
        is: 'creating unknown',
        says: 'as the branch b',
      },
      {
        case: 'no server has run',
        isIdle: false,
        reading: down,
        is: 'creating unknown',
        says: 'Waiting for a Puppet run: cp, w1.',
      },
      {
        case: 'a node has not run',
        isIdle: false,
        reading: onlyServer,
        is: 'creating unknown',
        says: '1 of 2 nodes ready. Waiting for a Puppet run: w1.',
      },
      {
        case: 'an added node has not run',
        isIdle: false,
        push: pushed('update'),
        reading: onlyServer,
        is: 'updating degraded',
        says: 'Puppet run: w1.',
      },
      {
        case: 'a change awaits review',
        isIdle: false,
        push: pushed('update', 'the branch b'),
        is: 'updating healthy',
        says: 'awaits review',
      },
      {
        case: 'a review was given up',
        push: pushed('update', 'the branch b'),
        is: 'ready healthy',
        says: '2 of 2',
      },
      {
        case: 'a Node has gone',
        reading: onlyServer,
        is: 'ready degraded',
        says: 'w1',
        codes: ['host-not-joined'],
      },
      {
        case: 'no Node is ready',
        reading: answer({
          nodes: hosts.map(({ name }) => node(name, { ready: false })),
        }),
        is: 'ready unhealthy',
        says: 'Not ready: cp, w1.',
        codes: ['node-not-ready'],
      },
      {
        case: 'a stranger has joined',
        reading: answer({ nodes: ['cp', 'w1', 'x'].map(name => node(name)) }),
        is: 'ready degraded',
        says: 'hosts: x.',
        codes: ['node-unknown'],
      },
      {
        case: 'a host that only an ended request had claimed is a Node',
        claimed: ['x'],
        reading: answer({ nodes: ['cp', 'w1', 'x'].map(name => node(name)) }),
        is: 'ready degraded',
        says: 'hosts: x.',
        codes: ['node-unknown'],
      },
      {
        case: "a running change's host has joined",
        isIdle: false,
        claimed: ['x'],
        reading: answer({ nodes: ['cp', 'w1', 'x'].map(name => node(name)) }),
        is: 'ready healthy',
        says: '2 of 2',
      },
      {
        case: 'servers run no kubelet',
        hiera: { 'k8s::server::node_on_server': false },
        reading: answer({ nodes: [node('w1')] }),
        is: 'ready healthy',
        says: '1 of 1',
      },
      {
        case: 'a kubelet is three minors behind',
        reading: answer({
          nodes: [node('cp'), node('w1', { version: 'v1.28.0' })],
        }),
        is: 'ready degraded',
        says: 'w1 (1.28.0)',
        codes: ['version-pending'],
      },
      {
        case: 'a kubelet is four minors behind',
        reading: answer({
          nodes: [node('cp'), node('w1', { version: 'v1.27.0' })],
        }),
        is: 'ready degraded',
        says: 'w1',
        codes: ['version-pending', 'version-skew'],
      },
      {
        case: 'the kubelets are ahead',
        reading: answer({ version: 'v1.30.1' }),
        is: 'ready degraded',
        says: 'the API server (1.30.1)',
        codes: ['version-pending', 'version-skew'],
      },
      {
        case: 'an upgrade has reached the servers',
        isIdle: false,
        push: pushed('update'),
        reading: answer({ version: 'v1.32.0' }),
        is: 'ready healthy',
        says: '2 of 2',
      },
      {
        case: 'an upgrade has yet to reach a node',
        isIdle: false,
        push: pushed('update'),
        reading: answer({
          nodes: [node('cp'), node('w1', { version: 'v1.30.0' })],
        }),
        is: 'updating degraded',
        says: 'w1 (1.30.0)',
      },
      {
        case: 'packages decide the version',
        hiera: { 'k8s::native_packaging': 'package', 'k8s::version': '1.30.0' },
        is: 'ready healthy',
        says: '2 of 2',
      },
      {
        case: 'a serving certificate is refused',
        reading: answer({
          serving: { unapproved: [{ host: 'w1', reason: 'why' }] },
        }),
        is: 'ready degraded',
        says: 'w1 (why)',
        codes: ['serving-unapproved'],
      },
      {
        case: 'requests may not be listed',
        reading: answer({ serving: down }),
        is: 'ready healthy',
        says: '2 of 2',
      },
      {
        case: 'the API is down',
        reading: down,
        is: 'unknown unknown',
        says: 'It is down.',
        codes: ['nodes-unreadable'],
      },
      {
        case: 'the API is down during a change',
        isIdle: false,
        push: pushed('update'),
        reading: down,
        is: 'unknown unknown',
        says: 'It is down.',
        codes: ['nodes-unreadable'],
      },
      {
        case: 'it is adopted',
        credentials: 'attached',
        push: undefined,
        is: 'ready healthy',
        says: '2 of 2',
      },
      {
        case: 'it is retired',
        push: pushed('delete'),
        reading: down,
        is: 'deleting unknown',
        says: 'next Puppet run',
      },
    ],
  )('is $is when $case', ({ is, says, codes = [], ...scene }) => {
    const { status } = observe(scene);
    expect(`${status.phase} ${status.health}`).toBe(is);
    expect(status.message).toContain(says);
    expect(status.problems.map(({ code }) => code)).toEqual(codes);
  });

  it('tells of each host and each other Node, and of a commit only once it has landed', () => {
    const nodes = [
      node('cp', { version: 'v1.30.2+x' }),
      node('x', { ready: false }),
    ];
    const { revision, status } = observe({ reading: answer({ nodes }) });
    expect(revision).toEqual({
      landed: 'c1',
      credentials: 'generated',
      apiAnswers: true,
      apiVersion: '1.31.6',
      hosts: [
        { name: 'cp', isJoined: true, isReady: true, version: '1.30.2' },
        { name: 'w1', isJoined: false, isReady: false },
        { name: 'x', isJoined: true, isReady: false, version: '1.31.6' },
      ],
    });
    expect(status.version).toBe('1.30.2');
    expect(
      observe({ push: pushed('update', 'b') }).revision.landed,
    ).toBeUndefined();
  });
});

describe('the outlook', () => {
  const endsAt = '2025-11-11T23:59:59Z';

  it.each([
    {
      on: '2025-11-11',
      versions: ['1.31.6'],
      support: { classification: 'supported', endsAt },
    },
    {
      on: '2025-11-12',
      versions: ['1.31.6'],
      support: { classification: 'end of life', endsAt },
    },
    { on: '2025-11-11', versions: ['1.32.0'], support: undefined },
  ])(
    'says $support.classification on $on with $versions on offer',
    ({ on, versions, support }) => {
      for (const reading of [answer(), down]) {
        expect(
          outlookOf({ versions }, observe({ reading }), new Date(on)).support,
        ).toEqual(support);
      }
    },
  );

  it.each([
    { others: ['1.32.2', '1.32.10', '1.33.0'], says: 'upgrade to 1.32.10' },
    { others: ['1.33.0'], says: 'no next minor version' },
  ])('looks one minor version ahead: $says', ({ others, says }) => {
    const versions = ['1.31.6', ...others];
    expect(
      outlookOf({ versions }, observe(), new Date('2025-01-01')).upcoming,
    ).toEqual([{ label: expect.stringContaining(says), at: endsAt }]);
  });

  it('offers to rotate the token', () => {
    expect(outlookOf({ versions: [] }, observe()).actions).toMatchObject([
      { id: 'rotate-token', allowed: true },
    ]);
  });

  it.each<[string, Scene]>([
    ['leaves it alone', { credentials: 'attached' }],
    ['being deleted', { push: pushed('delete') }],
    ['not been created', { push: undefined }],
  ])('names what stands against a rotation: %s', (says, scene) => {
    const [action] = outlookOf({ versions: [] }, observe(scene)).actions;
    expect(action).toMatchObject({
      allowed: false,
      reason: expect.stringContaining(says),
    });
  });
});

describe('readings', () => {
  it('shows a silent cluster as it last was, asks it only once, and takes its late answer', async () => {
    const readings = new Readings(1);
    let reply!: (reading: Reading) => void;
    const silent = jest.fn(
      () => new Promise<Reading>(resolve => (reply = resolve)),
    );

    expect(await readings.of('dead', silent)).toEqual({
      fault: 'It has not answered yet.',
    });
    expect(await readings.of('live', async () => answer())).toEqual(answer());
    await readings.of('dead', silent);
    expect(silent).toHaveBeenCalledTimes(1);

    reply(down);
    await new Promise(setImmediate);
    expect(await readings.of('dead', silent)).toEqual(down);
    expect(silent).toHaveBeenCalledTimes(2);
  });

  it('passes on a failure that is no fault of the cluster', async () => {
    await expect(
      new Readings().of('a', () => Promise.reject(new Error('A bug'))),
    ).rejects.toThrow('A bug');
  });
});

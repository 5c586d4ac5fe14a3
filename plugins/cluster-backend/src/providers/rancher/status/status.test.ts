import { pool } from '../../shared/openstack/machines/__testUtils__/project';
import { openStackAnnotation, readCluster } from '../objects';
import { judge } from './judge';
import { statusOf } from './status';

const spec = {
  spec: { kubernetesVersion: 'v1.33.5+rke2r1' },
  machines: { subnet: 's', pools: [pool({ name: 'work', count: 1 })] },
};
const working = { status: 'Unknown', reason: 'Waiting' };
const adopted = {
  metadata: { annotations: {} },
  servers: [],
  node: { providerId: 'rke2://a' },
};
const unreadable = { reading: { fault: 'Not allowed.' } };

function statusWith(given: any) {
  const conditions = [
    { type: 'Ready', status: 'True' },
    { type: 'Updated', status: 'True', ...given.updated },
  ];
  const cluster = readCluster({
    metadata: {
      name: 'shop',
      generation: 2,
      annotations: { [openStackAnnotation]: '{}' },
      ...given.metadata,
    },
    status: { ready: true, observedGeneration: 2, conditions, ...given.status },
  });
  const node = {
    name: 'shop-work-a-aaaaa',
    providerId: 'openstack:///1',
    ready: true,
    taints: [],
    version: 'v1.33.5+rke2r1',
    ...given.node,
  };
  const machines = { ...spec.machines, ...given.machines };
  return statusOf(
    cluster,
    { ...spec, machines },
    {
      reading: given.reading ?? {
        server: 'https://rancher.example',
        nodes: [node],
      },
      servers: given.servers ?? [{ name: node.name, id: '1' }],
    },
  );
}

it.each([
  ['a finished cluster is done', {}, 'ready healthy done'],
  [
    'conditions of an older generation do not count',
    { status: { observedGeneration: 1 } },
    'updating healthy',
  ],
  [
    'having once been ready does not count',
    { updated: working },
    'updating healthy',
  ],
  [
    'a new cluster has no health yet',
    { status: { ready: false }, updated: working },
    'creating unknown',
  ],
  [
    "Rancher's error shows",
    { updated: { status: 'False', reason: 'Error' } },
    'failed degraded',
  ],
  [
    'a node of the old version holds it up',
    { node: { version: 'v1.32.9+rke2r1' } },
    'updating healthy',
  ],
  [
    'a node of another release of the version holds it up',
    { node: { version: 'v1.33.5+rke2r2' } },
    'updating healthy',
  ],
  [
    'a server too many holds it up',
    { servers: [{ name: 'shop-work-a-aaaaa' }, { name: 'shop-work-a-bbbbb' }] },
    'updating degraded',
  ],
  [
    'a server in the wrong pool holds it up',
    {
      machines: {
        pools: [
          pool({ name: 'work', count: 0 }),
          pool({ name: 'next', count: 1 }),
        ],
      },
    },
    'updating healthy',
  ],
  ['nodes that cannot be read give no health', unreadable, 'ready unknown'],
  [
    "an adopted cluster's nodes need only be ready",
    adopted,
    'ready healthy done',
  ],
  [
    "an adopted cluster's old node holds it up",
    { ...adopted, node: { version: 'v1.32.9+rke2r1' } },
    'updating healthy',
  ],
  [
    "an adopted cluster's missing node holds it up",
    { ...adopted, machines: { pools: [pool({ count: 2 })] } },
    'updating healthy',
  ],
  [
    "an adopted cluster's unready node holds it up",
    { ...adopted, node: { ready: false } },
    'ready unhealthy',
  ],
  [
    "another controller's provider id holds it up",
    { node: { providerId: 'rke2://a' } },
    'ready degraded',
  ],
  [
    'a deletion shows',
    { metadata: { deletionTimestamp: '2026-01-01T00:00:00Z' } },
    'deleting healthy',
  ],
])('%s', (_, given, expected) => {
  const { status, isDone } = statusWith(given);
  expect(`${status.phase} ${status.health}${isDone ? ' done' : ''}`).toBe(
    expected,
  );
});

it('says what to allow when the nodes of a ready cluster cannot be read', () => {
  const { status, isDone } = statusWith(unreadable);
  const written = { createdAt: '', generation: 2 };
  const input: any = {
    plan: { intent: { operation: 'create' } },
    results: { apply: { ...written, uid: 'u' } },
    observation: {
      externalId: 'u',
      status,
      revision: { ...written, isDone, serverIds: [] },
    },
  };
  expect(judge(input)).toEqual({
    state: 'waiting',
    forPerson: expect.stringContaining('"allow.servers"'),
  });
});

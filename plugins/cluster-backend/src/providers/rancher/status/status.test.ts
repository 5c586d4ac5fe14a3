import { pool } from '../../shared/openstack/machines/__testUtils__/project';
import { verifyNodes } from '../../shared/workload';
import { readCluster } from '../objects';
import { statusOf } from './status';

const spec = {
  spec: { kubernetesVersion: 'v1.33.5+rke2r1' },
  machines: { subnet: 's', pools: [pool({ count: 1 })] },
};
const working = { status: 'Unknown', reason: 'Waiting' };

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
  ['a server too many holds it up', { servers: 2 }, 'updating healthy'],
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
])('%s', (_, given: any, expected) => {
  const conditions = [
    { type: 'Ready', status: 'True' },
    { type: 'Updated', status: 'True', ...given.updated },
  ];
  const cluster = readCluster({
    metadata: { generation: 2, ...given.metadata },
    status: { ready: true, observedGeneration: 2, conditions, ...given.status },
  });
  const node = {
    name: 'a',
    providerId: 'openstack:///1',
    ready: true,
    taints: [],
    version: 'v1.33.5+rke2r1',
    ...given.node,
  };
  const nodes = verifyNodes(
    { server: 'https://rancher.example', nodes: [node] },
    [{ name: 'a', id: '1' }],
  );
  const { status, isDone } = statusOf(cluster, spec, {
    nodes,
    servers: given.servers ?? 1,
  });
  expect(`${status.phase} ${status.health}${isDone ? ' done' : ''}`).toBe(
    expected,
  );
});

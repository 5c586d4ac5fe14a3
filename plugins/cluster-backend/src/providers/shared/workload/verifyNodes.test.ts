import type { WorkloadNode } from './nodes';
import { verifyNodes } from './verifyNodes';

const server = 'https://api.example';
const instances = [
  { name: 'ctl', id: 'id-ctl' },
  { name: 'cmp', id: 'id-cmp' },
];
const taints = ['node.cloudprovider.kubernetes.io/uninitialized'];

function node(name: string, changes: Partial<WorkloadNode> = {}): WorkloadNode {
  return {
    name,
    providerId: `openstack:///id-${name}`,
    ready: true,
    taints: [],
    version: 'v1.30.5',
    ...changes,
  };
}

it.each([
  {
    name: 'passes sound nodes',
    others: [node('cmp', { taints: ['own'] })],
    codes: [],
  },
  {
    name: 'passes a regional id',
    others: [node('cmp', { providerId: 'openstack://One/ID-CMP' })],
    codes: [],
  },
  {
    name: 'finds a node that has not joined',
    others: [],
    codes: ['node-missing'],
  },
  {
    name: 'finds a node that is not ready',
    others: [node('cmp', { ready: false })],
    codes: ['node-not-ready'],
  },
  {
    name: 'finds a misnamed node by its id',
    others: [node('cmp', { name: 'cmp.novalocal' })],
    codes: ['node-misnamed'],
  },
  {
    name: 'blames the taint alone for a missing id',
    others: [node('cmp', { taints, providerId: undefined })],
    codes: ['node-uninitialized'],
  },
  {
    name: 'finds a node without an id',
    others: [node('cmp', { providerId: undefined })],
    codes: ['provider-id-missing'],
  },
  {
    name: "finds another controller's id",
    others: [node('cmp', { providerId: 'rke2://cmp' })],
    codes: ['provider-id-foreign'],
  },
  {
    name: "finds another instance's id",
    others: [node('cmp', { providerId: 'openstack:///id-ctl' })],
    codes: ['provider-id-wrong'],
  },
  {
    name: 'finds the old name of a renamed node',
    others: [node('cmp'), node('cmp', { name: 'old' })],
    codes: ['node-stale'],
  },
])('$name', ({ others, codes }) => {
  const { verified, status } = verifyNodes(
    { server, nodes: [node('ctl'), ...others] },
    instances,
  );
  expect(status.problems.map(({ code }) => code)).toEqual(codes);
  expect(verified).toBe(codes.length === 0);
  expect(status.health).toBe(codes.length === 0 ? 'healthy' : 'degraded');
  expect(status.conditions.filter(({ state }) => state !== 'ok')).toHaveLength(
    codes.length,
  );
});

it('gives the oldest version, and takes any OpenStack id where none is known', () => {
  const nodes = [
    node('a', { version: 'v1.10.0' }),
    node('b', { version: 'v1.9.11+rke2r1' }),
  ];
  expect(
    verifyNodes({ server, nodes }, [{ name: 'a' }, { name: 'b' }]),
  ).toMatchObject({
    verified: true,
    status: {
      version: '1.9.11',
      apiServer: server,
      message: '2 of 2 nodes ready.',
    },
  });
});

it('says what is missing, in few words however much that is', () => {
  const many = [...'abcdefg'].map(name => ({ name }));
  expect(verifyNodes({ server, nodes: [] }, many).status).toMatchObject({
    health: 'unhealthy',
    message: '0 of 7 nodes ready. Not joined: a, b, c, d, e and 2 more.',
  });
});

it('never passes a cluster without nodes, or one that cannot be read', () => {
  expect(verifyNodes({ server, nodes: [] }, []).verified).toBe(false);
  expect(verifyNodes({ fault: 'It is down.' }, instances)).toMatchObject({
    verified: false,
    status: { health: 'unknown', problems: [{ cause: 'It is down.' }] },
  });
});

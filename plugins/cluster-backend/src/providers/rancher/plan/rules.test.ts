import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import { pool } from '../../shared/openstack/machines/__testUtils__/project';
import {
  checkCni,
  checkFixed,
  checkName,
  checkPools,
  checkUpgrade,
} from './rules';

const control = pool({
  name: 'control',
  count: 3,
  roles: ['controlplane', 'etcd'],
});
const codesOf = (findings: { code: string }[]) =>
  findings.map(({ code }) => code);
const specOf = ({
  version = 'v1.32.9+rke2r2',
  cni = 'canal',
  ...machines
}: any = {}): RancherSpec => ({
  spec: {
    kubernetesVersion: version,
    rkeConfig: { machineGlobalConfig: { cni } },
  },
  machines: { subnet: 's', pools: [control, pool()], ...machines },
});

it.each([
  ['shop', []],
  ['c-shop', []],
  ['a', ['name-invalid']],
  ['Shop', ['name-invalid']],
  ['local', ['name-reserved']],
  ['c-shops', ['name-reserved']],
])('the name %s gives %j', (name, codes) => {
  expect(codesOf(checkName(name))).toEqual(codes);
});

it.each([
  ['cilium', []],
  [['multus', 'calico'], []],
  ['weave', ['cni-unknown']],
])('the network plugin %j gives %j', (cni, codes) => {
  expect(codesOf(checkCni(specOf({ cni })))).toEqual(codes);
});

it.each([
  ['allows every role in some pool', {}, []],
  [
    'refuses a role without a server',
    { pools: [control, pool({ count: 0 })] },
    ['role-missing'],
  ],
  [
    'warns of an even number of etcd nodes',
    { pools: [{ ...control, count: 2 }, pool()] },
    ['etcd-even'],
  ],
  [
    'refuses existing servers',
    { servers: [{ name: 'a', roles: ['worker'] }] },
    ['servers-unsupported'],
  ],
  [
    'refuses a Salt Master',
    { pools: [control, pool({ roles: ['worker', 'salt-master'] })] },
    ['role-unknown'],
  ],
  [
    'refuses a name too long for its nodes',
    { pools: [control, pool({ name: 'w'.repeat(47) })] },
    ['node-name-invalid'],
  ],
])('%s', (_, machines, codes) => {
  expect(codesOf(checkPools('shop', specOf(machines).machines))).toEqual(codes);
});

it.each([
  ['v1.32.9+rke2r3', []],
  ['v1.32.10+rke2r1', []],
  ['v1.33.1+rke2r1', []],
  ['v1.32.9+rke2r1', ['version-downgrade']],
  ['v1.34.1+rke2r1', ['version-skips-minor']],
])('going from v1.32.9+rke2r2 to %s gives %j', (version, codes) => {
  const edit = { before: specOf(), after: specOf({ version }) };
  expect(codesOf(checkUpgrade(edit, [version]))).toEqual(codes);
  expect(codesOf(checkUpgrade(edit, []))).toEqual(['version-unknown']);
});

it.each([
  [
    'allows a second etcd pool',
    { pools: [control, { ...control, name: 'next' }, pool()] },
    [],
  ],
  [
    'refuses to swap all etcd nodes at once',
    { pools: [{ ...control, name: 'next' }, pool()] },
    ['etcd-lost'],
  ],
  [
    'refuses other roles for a pool',
    { pools: [control, pool({ roles: ['etcd', 'worker'] })] },
    ['field-immutable'],
  ],
  ['refuses another network plugin', { cni: 'calico' }, ['field-immutable']],
  [
    'refuses another floating network',
    { floatingNetwork: 'n' },
    ['field-immutable'],
  ],
])('%s', (_, after, codes) => {
  expect(
    codesOf(checkFixed({ before: specOf(), after: specOf(after) })),
  ).toEqual(codes);
});

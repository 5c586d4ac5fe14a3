import { mockCredentials, mockServices } from '@backstage/backend-test-utils';
import { createPermission } from '@backstage/plugin-permission-common';
import { clusterPermissions } from '@slipway/plugin-cluster-common';
import { DemoPolicy } from './permissionPolicy';

const config = mockServices.rootConfig({
  data: {
    cluster: {
      approvers: ['Operators'],
      emergencyGroup: 'group:default/on-call',
      policy: {
        large: { effect: 'warn' },
        exposed: { effect: 'review', groups: ['default/security'] },
      },
    },
  },
});

function policyFor(claims: string[]) {
  return new DemoPolicy(
    config,
    mockServices.userInfo({ ownershipEntityRefs: claims }),
  );
}

it.each`
  group          | read       | request    | approve    | credentials | audit
  ${'team-a'}    | ${'ALLOW'} | ${'own'}   | ${'own'}   | ${'own'}    | ${'own'}
  ${'operators'} | ${'ALLOW'} | ${'ALLOW'} | ${'ALLOW'} | ${'own'}    | ${'ALLOW'}
  ${'platform'}  | ${'ALLOW'} | ${'own'}   | ${'own'}   | ${'own'}    | ${'own'}
  ${'auditors'}  | ${'ALLOW'} | ${'DENY'}  | ${'own'}   | ${'own'}    | ${'ALLOW'}
  ${'security'}  | ${'ALLOW'} | ${'own'}   | ${'ALLOW'} | ${'own'}    | ${'own'}
  ${'on-call'}   | ${'ALLOW'} | ${'own'}   | ${'ALLOW'} | ${'own'}    | ${'own'}
`('follows the config for a member of $group', async row => {
  const claims = [`group:default/${row.group}`];
  for (const permission of clusterPermissions) {
    const result = row[permission.name.replace('cluster.', '')];
    expect(
      await policyFor(claims).handle(
        { permission },
        { credentials: mockCredentials.user() },
      ),
    ).toMatchObject(
      result === 'own'
        ? { conditions: { rule: 'IS_CLUSTER_OWNER', params: { claims } } }
        : { result },
    );
  }
});

it("gives nobody's token no cluster, and leaves other plugins open", async () => {
  const other = createPermission({ name: 'other.read', attributes: {} });
  expect(
    await policyFor([]).handle({ permission: clusterPermissions[0] }),
  ).toEqual({ result: 'DENY' });
  expect(await policyFor([]).handle({ permission: other })).toEqual({
    result: 'ALLOW',
  });
});

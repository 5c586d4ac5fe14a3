import { subnetsOf } from '../layout';
import { lastPartOf, type AccountRow, type GrantsRow } from '../rows';
import type { Table } from './Table';

interface Identities {
  master: AccountRow;
  worker: AccountRow;
  grants: GrantsRow[];
}

export function accounts(table: Table): Identities {
  const { infraId, projectID, networkProjectID } = table.layout;

  // An account's id has at most 30 characters, and the infrastructure id up to 27.
  const accountOf = (role: string): AccountRow =>
    table.add({
      kind: 'account',
      project: projectID,
      name: `${infraId}-${role[0]}`,
      displayName: `${infraId}-${role}-node`,
      needs: [],
    });
  const master = accountOf('master');
  const worker = accountOf('worker');

  const policy = (
    project: string,
    subnet: string | undefined,
    ...roles: [AccountRow, string[]][]
  ): GrantsRow =>
    table.add({
      kind: 'grants',
      project,
      subnet,
      name: subnet ? `the subnet ${lastPartOf(subnet)}` : 'the project',
      grants: roles.map(([account, names]) => ({
        account,
        roles: names.map(name => `roles/${name}`),
      })),
      needs: roles.map(([account]) => account),
      detail: roles
        .map(([account, names]) => `${names.join(', ')} for ${account.name}`)
        .join('; '),
    });

  const grants = [
    policy(
      projectID,
      undefined,
      [
        master,
        [
          'compute.instanceAdmin',
          'compute.networkAdmin',
          'compute.securityAdmin',
          'iam.serviceAccountUser',
          'storage.admin',
        ],
      ],
      [worker, ['artifactregistry.reader', 'compute.viewer', 'storage.admin']],
    ),
    policy(networkProjectID, undefined, [master, ['compute.networkViewer']]),
    ...subnetsOf(table.layout).map(subnet =>
      policy(
        networkProjectID,
        subnet,
        [master, ['compute.networkUser']],
        [worker, ['compute.networkUser']],
      ),
    ),
  ];
  return { master, worker, grants };
}

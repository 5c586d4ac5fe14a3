import { compact } from 'lodash';
import { emailOf } from '../../../../connectors/google';
import { ownerLabelOf, subnetOf, tagOf, type Machine } from '../layout';
import type { AccountRow, BucketRow, ComputeRow, Row } from '../rows';
import type { Table } from './Table';

interface Parts {
  image: ComputeRow;
  needs: Row[];
  account?: AccountRow;
  /** A public one. */
  address?: ComputeRow;
  /** For an Ignition file that is too large for metadata. */
  bucket?: BucketRow;
}

export function instance(
  table: Table,
  { name, zone, role }: Machine,
  { image, needs, account, address, bucket }: Parts,
): ComputeRow {
  const { layout } = table;
  const pool = role === 'worker' ? layout.workers : layout.controlPlane;
  const { machineType, diskType, diskSizeGB, diskEncryptionKey } = pool;
  const labels = { ...layout.labels, [ownerLabelOf(layout)]: 'owned' };
  const tags = compact([
    tagOf(layout, role),
    role === 'bootstrap' && tagOf(layout, 'master'),
  ]);

  return table.compute(
    'instances',
    name.slice(layout.infraId.length + 1),
    {
      machineType: `zones/${zone}/machineTypes/${machineType}`,
      labels,
      tags: { items: [...tags, ...pool.tags] },
      scheduling: { onHostMaintenance: pool.onHostMaintenance },
      ...(pool.secureBoot && {
        shieldedInstanceConfig: { enableSecureBoot: true },
      }),
      disks: [
        {
          boot: true,
          autoDelete: true,
          ...(diskEncryptionKey && { diskEncryptionKey }),
          initializeParams: {
            sourceImage: image.path,
            diskType: `zones/${zone}/diskTypes/${diskType}`,
            diskSizeGb: String(diskSizeGB),
            labels,
          },
        },
      ],
      networkInterfaces: [{ subnetwork: subnetOf(layout, role) }],
      ...(account && {
        serviceAccounts: [
          {
            email: emailOf(account),
            scopes: ['https://www.googleapis.com/auth/cloud-platform'],
          },
        ],
      }),
    },
    {
      zone,
      needs: compact([...needs, account, address, bucket]),
      machine: { role, zone, pool, address, bucket },
      detail: compact([
        `${machineType} in ${zone}, ${diskSizeGB} GB ${diskType}`,
        // They put the machine under other people's firewall rules and routes.
        pool.tags.length > 0 && `network tags ${pool.tags.join(', ')}`,
      ]).join('; '),
    },
  );
}

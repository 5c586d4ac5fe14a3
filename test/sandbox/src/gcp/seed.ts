import { accounts, emailOf } from './Access';
import type { Apis } from './Apis';
import { linkTo } from './compute/links';
import { gcpWorld } from './world';

const {
  serviceProject,
  hostProject,
  region,
  controlPlaneSubnet,
  computeSubnet,
  publicZone,
} = gcpWorld;
const enabledApis = [
  'cloudresourcemanager',
  'compute',
  'dns',
  'iam',
  'iamcredentials',
  'serviceusage',
  'storage',
  'storage-api',
  'storage-component',
].map(name => `${name}.googleapis.com`);

/** Two projects in use: the shared network, the public zone, and things of other people's that must be left alone. */
export function seed(apis: Apis): void {
  const post = apis.call.bind(apis, 'POST');
  const host = `/compute/v1/projects/${hostProject}`;
  const network = linkTo(
    `projects/${hostProject}/global/networks/${gcpWorld.network}`,
  );

  for (const project of [serviceProject, hostProject]) {
    post(`/v1/projects/${project}/services:batchEnable`, {
      serviceIds: enabledApis,
    });
  }
  for (const name of gcpWorld.disabledApis)
    post(`/v1/projects/${serviceProject}/services/${name}:disable`);

  const backups = { id: 'backups', project: serviceProject };
  for (const { id, project } of [...Object.values(accounts), backups]) {
    post(`/v1/projects/${project}/serviceAccounts`, { accountId: id });
  }
  const bindings = [
    { role: 'roles/owner', members: ['group:platform@example.com'] },
    {
      role: 'roles/compute.networkViewer',
      members: ['group:auditors@example.com'],
    },
    {
      role: 'roles/storage.admin',
      members: [`serviceAccount:${emailOf(backups)}`],
    },
    {
      role: 'roles/compute.viewer',
      members: ['group:contractors@example.com'],
      condition: {
        title: 'For a while',
        expression: 'request.time < timestamp("2040-01-01T00:00:00Z")',
      },
    },
  ];
  for (const project of [serviceProject, hostProject]) {
    post(`/v3/projects/${project}:setIamPolicy`, {
      policy: { version: 3, bindings },
    });
  }

  post(`${host}/global/networks`, {
    name: gcpWorld.network,
    autoCreateSubnetworks: false,
  });
  const databases = { name: 'databases', cidr: '10.8.0.0/24' };
  for (const { name, cidr } of [controlPlaneSubnet, computeSubnet, databases]) {
    post(`${host}/regions/${region}/subnetworks`, {
      name,
      network,
      ipCidrRange: cidr,
    });
    post(`${host}/regions/${region}/subnetworks/${name}/setIamPolicy`, {
      policy: {
        bindings: [
          {
            role: 'roles/compute.networkUser',
            members: ['group:network@example.com'],
          },
        ],
      },
    });
  }
  post(`${host}/global/firewalls`, {
    name: 'office-ssh',
    network,
    sourceRanges: ['198.51.100.0/24'],
    allowed: [{ IPProtocol: 'tcp', ports: ['22'] }],
  });
  post(`${host}/regions/${region}/routers`, {
    name: 'databases',
    network,
    nats: [
      {
        name: 'databases',
        natIpAllocateOption: 'AUTO_ONLY',
        sourceSubnetworkIpRangesToNat: 'LIST_OF_SUBNETWORKS',
        subnetworks: [
          {
            name: `regions/${region}/subnetworks/${databases.name}`,
            sourceIpRangesToNat: ['ALL_IP_RANGES'],
          },
        ],
      },
    ],
  });

  const zones = `/dns/v1/projects/${serviceProject}/managedZones`;
  post(zones, {
    name: publicZone.name,
    dnsName: `${publicZone.domain}.`,
    description: 'Public names',
  });
  post(`${zones}/${publicZone.name}/changes`, {
    additions: ['www', 'api.taken'].map(name => ({
      name: `${name}.${publicZone.domain}.`,
      type: 'A',
      ttl: 300,
      rrdatas: ['198.51.100.7'],
    })),
  });
  post(`/storage/v1/b?project=${serviceProject}`, {
    name: `${serviceProject}-backups`,
  });
}

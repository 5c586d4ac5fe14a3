import type { Finding } from '@slipway/plugin-cluster-common';
import { difference, groupBy, partition, uniq } from 'lodash';
import { unlessRefused } from '../../../connectors/google';
import { error } from '../../shared/findings';
import { type Layout, permissionsOf, type Row } from '../resources';
import type { Site } from '../Site';
import { gcpAt } from './Findings';

export interface Right {
  permission: string;
  project: string;
  /** The project whose account needs it. */
  holder: string;
}

const readInBoth = [
  'compute.projects.get',
  'compute.regions.get',
  'serviceusage.services.list',
];
const readInService = ['compute.machineTypes.get', 'compute.machineTypes.list'];
const readInHost = [
  'compute.routers.list',
  'compute.subnetworks.list',
  'dns.managedZones.list',
];
const readInPublicZone = [
  'dns.managedZones.get',
  'dns.resourceRecordSets.list',
];

export function rightsIn(project: string, permissions: string[]): Right[] {
  return permissions.map(permission => ({
    permission,
    project,
    holder: project,
  }));
}

/** What a plan needs. */
export function readingRights(site: Site): Right[] {
  const { serviceProject, hostProject, publicZone } = site;
  return [
    ...rightsIn(serviceProject, [...readInBoth, ...readInService]),
    ...rightsIn(hostProject, [...readInBoth, ...readInHost]),
    ...(publicZone ? rightsIn(publicZone.project, readInPublicZone) : []),
  ];
}

/** What it takes to make the rows and to remove them. A read-only target does neither. */
export function writingRights(site: Site, rows: Row[]): Right[] {
  if (site.readOnly) return [];
  return Object.entries(permissionsOf(rows))
    .flatMap(([project, permissions]) => rightsIn(project, permissions))
    .map(right =>
      // It is the service project's account that makes the machines.
      right.permission.startsWith('compute.subnetworks.use')
        ? { ...right, holder: site.serviceProject }
        : right,
    );
}

/** A network team often grants these on single subnets, where a test of the project does not see them. */
export function isOnSubnet({ permission }: Right): boolean {
  return /^compute\.subnetworks\.(?!list)/.test(permission);
}

/** Those that are not held on the whole project. */
export async function missingRights(
  { google }: Site,
  rights: Right[],
): Promise<Right[]> {
  const groups = groupBy(rights, right => `${right.project} ${right.holder}`);
  const missing = await Promise.all(
    Object.values(groups).map(async group => {
      const [{ project, holder }] = group;
      const asked = uniq(group.map(({ permission }) => permission)).sort();
      const held = await google.projects.permissions(project, asked, holder);
      return difference(asked, held).map(permission => ({
        permission,
        project,
        holder,
      }));
    }),
  );
  return missing.flat();
}

async function subnetsWithout(
  { google }: Site,
  { region, controlPlaneSubnet, computeSubnet }: Layout,
  { permission, project, holder }: Right,
): Promise<string[]> {
  // Only the bootstrap machine has a public address.
  const names = permission.endsWith('useExternalIp')
    ? [controlPlaneSubnet]
    : uniq([controlPlaneSubnet, computeSubnet]);
  const answers = await Promise.all(
    names.map(name =>
      unlessRefused(
        google.compute.subnetPermissions(
          { project, region, collection: 'subnetworks', name },
          [permission],
          holder,
        ),
        400,
        403,
        404,
      ),
    ),
  );
  return names.filter((_, index) => !answers[index]?.includes(permission));
}

export async function checkPermissions(
  site: Site,
  layout: Layout,
  rights: Right[],
): Promise<Finding[]> {
  const [onSubnets, onProjects] = partition(
    await missingRights(site, rights),
    isOnSubnet,
  );
  const lacks = (holder: string, what: string, where: string): Finding =>
    error(
      'permission-missing',
      gcpAt,
      `${site.google.accountIn(holder)} lacks ${what} ${where}. The platform team has to grant that.`,
    );
  const byProject = Object.entries(groupBy(onProjects, 'project')).map(
    ([project, own]) =>
      lacks(
        project,
        own.map(({ permission }) => permission).join(', '),
        `in project ${project}`,
      ),
  );
  const bySubnet = await Promise.all(
    onSubnets.map(async right => {
      const names = await subnetsWithout(site, layout, right);
      const where = `on ${names.map(name => `the subnet ${name}`).join(' and ')} in project ${right.project}`;
      return names.length > 0
        ? [lacks(right.holder, right.permission, where)]
        : [];
    }),
  );
  return [...byProject, ...bySubnet.flat()];
}

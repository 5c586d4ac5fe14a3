import { ConflictError } from '@backstage/errors';
import { uniq } from 'lodash';
import {
  GoogleApiError,
  pathOfLink,
  type ComputeResources,
  type GoogleCloud,
} from '../../../connectors/google';
import { listOf } from '../../shared/suggest';
import type { Run, Supplies } from './kinds';
import { networkOf, subnetsOf, type Layout } from './layout';
import { idsIn, ledgerKinds } from './ledger';
import { listIn, zonesOfRegion } from './machines';
import { hasAnyMark } from './marks';
import { foundAt, isIn, lastPartOf, refOf, type Row } from './rows';
import { serially } from './serially';
import { rowsOf } from './table';
import { makeRows, type Removal } from './waves';

type Router = ComputeResources['routers'];

export interface NatCoverage {
  /** Paths of subnets, as `rowsOf` takes them. */
  withoutNat: string[];
  /** The names of the routers that cover the others. */
  reused: string[];
}

export async function natCoverage(
  google: GoogleCloud,
  layout: Layout,
): Promise<NatCoverage> {
  const routers = await routersOf(google, layout);
  const subnets = subnetsOf(layout);
  return {
    withoutNat: subnets.filter(
      subnet => !routers.some(router => covers(router, subnet)),
    ),
    reused: routers
      .filter(router => subnets.some(subnet => covers(router, subnet)))
      .map(({ name }) => name ?? ''),
  };
}

/** A router has no fingerprint to guard a change, so Slipway only makes and deletes whole ones. */
export function ensureNat(run: Run, supplies: Supplies): Promise<void> {
  const { google, layout } = run;
  const look = async (): Promise<string[]> =>
    (await natCoverage(google, layout)).withoutNat;
  return serially(queueOf(layout), async () => {
    const withoutNat = await look();
    if (withoutNat.length === 0) return;
    try {
      await makeRows(run, natRowsOf(layout, withoutNat), supplies);
    } catch (failure) {
      // Google refuses a second NAT if another replica's got there first.
      const isRace =
        failure instanceof GoogleApiError && (await look()).length === 0;
      if (!isRace) throw failure;
    }
    const left = await look();
    if (left.length === 0) return;
    throw new ConflictError(
      `No NAT covers ${listOf(left.map(lastPartOf))} any longer. Add one in ${layout.networkProjectID}, then retry.`,
    );
  });
}

/** Removes Slipway's NAT on the cluster's subnets, whichever cluster it was made for, unless it is still needed. */
export function releaseNat(run: Run, removal: Removal): Promise<void> {
  const { google, step, layout } = run;
  return serially(queueOf(layout), async () => {
    const routers = (await routersOf(google, layout)).filter(
      router =>
        hasAnyMark(router) &&
        subnetsOf(layout).some(subnet => covers(router, subnet)),
    );
    for (const router of routers) {
      const row = foundAt(pathOfLink(router.selfLink));
      const users = await usersOf(router, run);
      if (users.length > 0) {
        removal.keep(row, `It is still needed by ${listOf(users)}.`);
        continue;
      }
      for (const id of addressesOf(router)) {
        await step.record({ kind: ledgerKinds.natAddress, id });
      }
      await removal.remove([row]);
    }

    const inUse = (await routersOf(google, layout)).flatMap(addressesOf);
    const paths = uniq([
      ...(await idsIn(step, ledgerKinds.natAddress)),
      ...natRowsOf(layout, subnetsOf(layout))
        .filter(isIn('addresses'))
        .map(({ path }) => path),
    ]).filter(path => !inUse.includes(path));
    const free: Row[] = [];
    for (const path of paths) {
      const live = await google.compute.get(refOf(path));
      if (live && hasAnyMark(live)) free.push(foundAt(path));
    }
    await removal.remove(free);
  });
}

/**
 * Clusters are known by their firewall rules, which name their subnets. Those
 * are in the host project, and so in sight whichever project or portal a cluster is from.
 */
async function usersOf(router: Router, run: Run): Promise<string[]> {
  const { google, layout } = run;
  const rules = await google.compute.list({
    project: layout.networkProjectID,
    collection: 'firewalls',
  });
  const inRegion = `/regions/${layout.region}/`;
  const clusters = rules
    .filter(
      rule =>
        hasAnyMark(rule) &&
        rule.description
          ?.split(' ')
          .some(word => word.includes(inRegion) && covers(router, word)),
    )
    .map(({ targetTags }) => targetTags?.[0].replace(/-[a-z]+$/, ''))
    .map(infraId => `the cluster ${infraId}`);
  if (clusters.length > 0) return uniq(clusters);

  const instances = await listIn(run, await zonesOfRegion(run), 'instances');
  const machines = instances.filter(({ networkInterfaces = [] }) =>
    networkInterfaces.some(
      ({ subnetwork, accessConfigs }) =>
        !accessConfigs?.length && covers(router, pathOfLink(subnetwork)),
    ),
  );
  return [
    ...machines.map(({ name }) => `the instance ${name}`),
    ...(router.bgpPeers ?? []).map(({ name }) => `the BGP peer ${name}`),
    ...(router.nats ?? [])
      // Slipway's serve one subnet each. Any other was added or widened by somebody.
      .filter(
        ({ name, subnetworks }) =>
          !/-nat-(master|worker)$/.test(name ?? '') ||
          subnetworks?.length !== 1,
      )
      .map(({ name }) => `the NAT ${name}`),
  ];
}

async function routersOf(
  google: GoogleCloud,
  layout: Layout,
): Promise<Router[]> {
  const { networkProjectID: project, region } = layout;
  const all = await google.compute.list({
    project,
    region,
    collection: 'routers',
  });
  return all.filter(({ network }) => pathOfLink(network) === networkOf(layout));
}

/** Whether it takes the machines of a subnet in its network to the internet. */
function covers({ nats = [] }: Router, subnet: string): boolean {
  return nats
    .filter(({ type }) => type !== 'PRIVATE')
    .filter(nat => nat.endpointTypes?.includes('ENDPOINT_TYPE_VM') ?? true)
    .some(
      ({ sourceSubnetworkIpRangesToNat: choice, subnetworks = [] }) =>
        choice?.startsWith('ALL_SUBNETWORKS') ||
        subnetworks.some(
          ({ name, sourceIpRangesToNat: ranges }) =>
            pathOfLink(name) === subnet &&
            (ranges ?? ['ALL_IP_RANGES']).some(range =>
              ['ALL_IP_RANGES', 'PRIMARY_IP_RANGE'].includes(range),
            ),
        ),
    );
}

function addressesOf({ nats = [] }: Router): string[] {
  return nats.flatMap(({ natIps }) => natIps ?? []).map(pathOfLink);
}

function natRowsOf(layout: Layout, subnets: string[]): Row[] {
  return rowsOf(layout, subnets).filter(({ stage }) => stage === 'nat');
}

function queueOf(layout: Layout): string {
  return `NAT in ${networkOf(layout)} ${layout.region}`;
}

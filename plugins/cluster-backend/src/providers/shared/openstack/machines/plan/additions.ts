import type { Finding } from '@slipway/plugin-cluster-common';
import type { Machines } from '@slipway/plugin-cluster-common/internal';
import { isEqual, omit, times } from 'lodash';
import type { OpenStackClient } from '../../../../../connectors/openstack';
import { error } from '../../../findings';
import { suggest } from '../../../suggest';
import type { Holdings } from '../Holdings';
import type { Layout, Maker } from '../layout';
import {
  descriptionFor,
  failedToBuild,
  ledgerKinds,
  type Owner,
} from '../tags';
import {
  type Catalog,
  checkZone,
  type ResolvedPool,
  resolvePool,
} from './pools';
import { checkQuota } from './quota';

interface Input {
  layout: Layout;
  previous?: Machines;
  maker: Maker;
  keyName?: string;
  own?: Owner;
  holdings: Holdings;
  catalog: Catalog;
}

/** Checks the pools' new servers. A pool that stays as it is may outlive its image and its flavor. */
export async function checkAdditions(
  cloud: OpenStackClient,
  input: Input,
): Promise<{ pools: Map<string, ResolvedPool>; findings: Finding[] }> {
  const { layout, previous, maker, keyName, own, holdings, catalog } = input;
  const { pools = [], floatingNetwork } = layout.machines;
  const { found, missing } = holdings.match(own, layout);
  const zones = pools.some(({ zone }) => zone) ? await cloud.nova.zones() : [];

  const checked = pools.map((pool, index) => {
    const path = `machines.pools[${index}]`;
    const old = previous?.pools?.find(({ name }) => name === pool.name);
    const { findings, ...resolved } = resolvePool(pool, path, catalog);
    const added =
      maker === 'platform'
        ? Math.max(pool.count - (old?.count ?? 0), 0)
        : missing.filter(each => each.pool === pool).length;
    const isUntouched =
      added === 0 && isEqual(omit(old, 'count'), omit(pool, 'count'));
    return {
      name: pool.name,
      resolved,
      added,
      findings: [
        ...(isUntouched ? [] : [...findings, ...checkZone(pool, path, zones)]),
        ...(maker === 'platform' ? [] : checkInstances(index)),
      ],
    };
  });

  function checkInstances(index: number): Finding[] {
    const path = `machines.pools[${index}].name`;
    const taken = missing
      .filter(({ pool }) => pool === pools[index])
      .filter(({ name }) => holdings.servers.some(each => each.name === name))
      .map(({ name }) =>
        error(
          'server-name-taken',
          path,
          `The project has a server called ${name} already, and the cloud provider finds a node by its name. Rename that server, or choose another name.`,
        ),
      );
    const stopped = found
      .filter(({ pool }) => pool === pools[index])
      .filter(({ status }) => status !== 'ACTIVE' && status !== 'BUILD')
      .filter(
        ({ id }) =>
          !holdings.servers.some(each => each.id === id && failedToBuild(each)),
      )
      .map(({ name, status }) =>
        error(
          'server-not-active',
          path,
          `The server ${name} is ${status}, not ACTIVE. Start it, or delete it to have it made again.`,
        ),
      );
    return [...taken, ...stopped];
  }

  const flavors = checked.flatMap(({ added, resolved }) =>
    times(added, () => resolved.flavor),
  );
  // An earlier try may have made these already.
  const tags = new Set(
    missing.map(({ name }) => own && descriptionFor(own.id, name)),
  );
  const lacking = (made: { description: string }[]): number =>
    flavors.length - made.filter(each => tags.has(each.description)).length;
  const hasGroup = own?.made.some(
    ({ kind }) => kind === ledgerKinds.securityGroup,
  );
  const [quota, keyPair] = await Promise.all([
    checkQuota(cloud, {
      flavors,
      ports: lacking(holdings.ports),
      floatingIps: floatingNetwork ? lacking(holdings.floatingIps) : 0,
      securityGroups: hasGroup || maker === 'platform' ? 0 : 1,
    }),
    keyName && flavors.length > 0 ? checkKeyPair(cloud, keyName) : [],
  ]);
  return {
    pools: new Map(checked.map(({ name, resolved }) => [name, resolved])),
    findings: [...checked.flatMap(each => each.findings), ...keyPair, ...quota],
  };
}

async function checkKeyPair(
  { nova }: OpenStackClient,
  name: string,
): Promise<Finding[]> {
  const names = await nova.keyPairs();
  return names.includes(name)
    ? []
    : [
        error(
          'key-pair-unknown',
          'machines.pools',
          `The target's config names the key pair "${name}", which Slipway's OpenStack user does not have. ${suggest(name, names)}`,
        ),
      ];
}

import type {
  Change,
  Difference,
  Finding,
} from '@slipway/plugin-cluster-common';
import type { Machines } from '@slipway/plugin-cluster-common/internal';
import { compact, sumBy, xor } from 'lodash';
import { error } from '../../findings';
import { listOf } from '../../suggest';
import { countOf } from './describe';
import type { Maker } from './layout';

type Effect = Pick<Change, 'description' | 'disruption'>;

interface Context {
  before: Machines;
  after: Machines;
  maker?: Maker;
}

const nouns = new Map([
  ['subnet', 'subnet'],
  ['floatingNetwork', 'floating network'],
  ['diskGiB', 'volume size in GiB'],
]);

/** The changes that would need other servers in place of those that run. */
export function refusedChanges({ before, after, maker }: Context): Finding[] {
  const refuse = (path: string, message: string): Finding =>
    error('field-immutable', `machines.${path}`, message);
  const subnet =
    after.subnet !== before.subnet &&
    refuse(
      'subnet',
      `A cluster cannot leave its subnet, ${before.subnet}. Order a new cluster on the other.`,
    );
  if (maker === 'platform') return compact([subnet]);

  const floating =
    after.floatingNetwork !== before.floatingNetwork &&
    sumBy(before.pools, 'count') > 0 &&
    refuse(
      'floatingNetwork',
      `The floating network cannot change from ${before.floatingNetwork ?? 'none'}, since the nodes are known by their addresses.`,
    );
  const pools = (after.pools ?? []).flatMap((pool, index) => {
    const old = before.pools?.find(({ name }) => name === pool.name);
    if (!old?.count) return [];
    return (['flavor', 'zone', 'diskGiB', 'roles'] as const)
      .filter(key => xor([old[key]].flat(), [pool[key]].flat()).length > 0)
      .map(key =>
        refuse(
          `pools[${index}].${key}`,
          `The ${nouns.get(key) ?? key} of the pool ${pool.name} cannot change from ${old[key] ?? 'none'}, since Slipway does not replace servers. Add a pool with the new settings, then remove this one.`,
        ),
      );
  });
  return compact([subnet, floating, ...pools]);
}

/** Their paths, for a plan's `unmodelled`: nothing tells whose an existing server is, so a person has to. */
export function newlyNamedServers(
  after: Machines | undefined,
  before?: Machines,
): string[] {
  const known = new Set(before?.servers?.map(({ id, name }) => id ?? name));
  return (after?.servers ?? []).flatMap(({ id, name }, index) =>
    known.has(id ?? name) ? [] : [`machines.servers[${index}]`],
  );
}

/** For a difference whose address starts with `machines`. */
export function describeMachinesChange(
  difference: Difference,
  context: Context,
): Change {
  return { ...difference, ...effectOf(difference, context) };
}

function effectOf(difference: Difference, context: Context): Effect {
  const [, list, item, key] = difference.address;
  const name = typeof item === 'object' ? item.name : undefined;
  const { before, after, maker } = context;
  // A list that comes or goes as a whole is one difference.
  const within = <Item extends { name: string }>(items: Item[] = []): Item[] =>
    items.filter(each => name === undefined || each.name === name);

  if (list === 'pools' && (key === undefined || key === 'count')) {
    const [old, now] = [before, after].map(({ pools }) => within(pools));
    const names = listOf((now.length > 0 ? now : old).map(pool => pool.name));
    const [from, to] = [old, now].map(pools => sumBy(pools, 'count'));
    const verb = old.length === 0 ? 'Adds' : 'Removes';
    const action = key
      ? `Scales the pool ${names} from ${from} to ${to}`
      : `${verb} the pool ${names}`;
    return to >= from
      ? {
          description: `${action}: ${countOf(to - from, 'new server')}.`,
          disruption: 'none',
        }
      : {
          description: `${action}, and deletes ${countOf(from - to, 'server')}, disks included.`,
          disruption: to === 0 ? 'destructive' : 'rolling',
        };
  }
  if (list === 'servers' && key === undefined) {
    const [old, now] = [before, after].map(({ servers }) =>
      within(servers).map(server => server.name),
    );
    return old.length === 0
      ? {
          description: `Adds the existing server ${listOf(now)}.`,
          disruption: 'none',
        }
      : {
          description: `Takes the server ${listOf(old)} out of the cluster. Its pods end, and the server stays.`,
          disruption: 'rolling',
        };
  }

  const field = String(key ?? list);
  const owner = list === 'pools' ? 'pool' : 'server';
  const action = `Changes the ${nouns.get(field) ?? field}${name ? ` of the ${owner} ${name}` : ''} from ${difference.before ?? 'none'} to ${difference.after ?? 'none'}`;
  if (list === 'servers') {
    return {
      description: `${action}.`,
      disruption: key === 'flavor' ? 'none' : 'rolling',
    };
  }
  return maker === 'platform' && sumBy(within(before.pools), 'count') > 0
    ? {
        description: `${action}. The servers are replaced one after another.`,
        disruption: 'rolling',
      }
    : {
        description: `${action}, for servers that are made from now on.`,
        disruption: 'none',
      };
}

import { ConflictError } from '@backstage/errors';
import { chunk, isEqual } from 'lodash';
import type { RecordSet, ZoneRef } from '../../../../connectors/google';
import { titleOf } from '../describe';
import { entryOf, idsIn, ledgerKinds } from '../ledger';
import { hasMark, markOf, strangerAt } from '../marks';
import type { RecordRow, ZoneRow } from '../rows';
import { addressOf } from './compute';
import { notOurs, type Kind, type Run } from './kind';

const deletionsInChange = 100;

export const zone: Kind<ZoneRow> = {
  async toMake(row, { google, step }) {
    const live = await google.dns.zone(row);
    if (live && !hasMark(live, step.clusterId)) throw strangerAt(row);
    if (live) return undefined;
    const networkUrl = `https://www.googleapis.com/compute/v1/${row.network}`;
    return {
      message: `Creating the ${titleOf(row)} in ${row.project}.`,
      perform: () =>
        google.dns.createZone(row, {
          dnsName: row.dnsName,
          description: markOf(step.clusterId),
          visibility: 'private',
          privateVisibilityConfig: { networks: [{ networkUrl }] },
        }),
    };
  },

  async toRemove(row, { google, step }) {
    const live = await google.dns.zone(row);
    if (!live) return undefined;
    if (!hasMark(live, step.clusterId)) return notOurs;
    const added = (await google.dns.records(row)).filter(
      ({ name, type }) => name !== row.dnsName || !['NS', 'SOA'].includes(type),
    );
    return {
      message: `Deleting the ${titleOf(row)} in ${row.project}.`,
      async perform() {
        for (const deletions of chunk(added, deletionsInChange)) {
          await google.dns.change(row, { deletions });
        }
        await google.dns.deleteZone(row);
      },
    };
  },
};

/** A record bears no mark. It is the cluster's while it holds the cluster's address. */
export const record: Kind<RecordRow> = {
  async toMake(row, run) {
    const { live, address } = await look(row, run);
    if (!address) {
      throw new ConflictError(
        `The ${titleOf(row.address)} is gone, so ${row.name} has nothing to point at.`,
      );
    }
    if (live && !isEqual(live.rrdatas, [address])) throw strangerAt(row);
    if (live) return undefined;
    const { name, ttl } = row;
    const additions = [{ name, type: 'A', ttl, rrdatas: [address] }];
    return {
      message: `Pointing ${name} at ${address} in the zone ${row.zone}.`,
      perform: () => run.google.dns.change(zoneOf(row), { additions }),
    };
  },

  async toRemove(row, run) {
    const { live, address } = await look(row, run);
    if (!live) return undefined;
    if (isEqual(live.rrdatas, [address])) {
      return {
        message: `Deleting ${row.name} from the zone ${row.zone}.`,
        perform: () =>
          run.google.dns.change(zoneOf(row), { deletions: [live] }),
      };
    }
    const goesWithZone = row.needs.some(({ kind }) => kind === 'zone');
    const made = await idsIn(run.step, ledgerKinds.made);
    if (goesWithZone || !made.includes(entryOf(row)?.id ?? ''))
      return undefined;
    return {
      kept: `It points at ${live.rrdatas.join(', ')}, which is not the cluster's address.`,
    };
  },
};

function zoneOf({ project, zone: name }: RecordRow): ZoneRef {
  return { project, name };
}

async function look(
  row: RecordRow,
  run: Run,
): Promise<{ live?: RecordSet; address?: string }> {
  const [sets, address] = await Promise.all([
    run.google.dns.records(zoneOf(row), row.name),
    addressOf(row.address, run),
  ]);
  return { live: sets.find(({ type }) => type === 'A'), address };
}

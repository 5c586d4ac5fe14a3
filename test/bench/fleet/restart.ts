import { difference } from 'lodash';
import { describeTime, round } from '../figures';
import type { Site } from './Site';

/** PostgreSQL gives a row a new `xmin` at every write, even one of the same values. */
async function readRowVersions({ portal }: Site): Promise<string[]> {
  const rows: object[] = await portal.database.query(db =>
    db('clusters').select('target', 'name', 'xmin'),
  );
  return rows.map(row => JSON.stringify(row));
}

export async function measureRestart(site: Site): Promise<void> {
  const { card, garden, portal } = site;
  const before = await readRowVersions(site);
  await portal.shutDown();
  const { inventoryMs } = await portal.startUp(garden.size);
  const rewritten = difference(await readRowVersions(site), before);
  card.report(
    'A restart with nothing changed',
    [
      `rows: ${round(before.length)}`,
      `listing every target again: ${describeTime(inventoryMs)}`,
    ],
    [{ what: 'rows rewritten', value: rewritten.length, limit: { atMost: 0 } }],
  );
}

import { databases, openDatabase } from '../__testUtils__/databases';
import { sha256 } from './hash';
import { verifyChain } from './verify';

const event = (message: string) => ({
  actor: 'user:default/developer',
  event: 'test',
  message,
  requestId: 'r',
});

describe.each(databases.eachSupportedId())(
  'the audit chain on %s',
  databaseId => {
    async function chainOf(length: number) {
      const database = await openDatabase(await databases.init(databaseId));
      await database.transaction(async tx =>
        Array.from({ length }, (_, index) =>
          tx.audit(event(`entry ${index + 1}`)),
        ),
      );
      return database;
    }

    it.each([0, 1, 2500])('verifies with %i entries', async entries => {
      expect(await verifyChain((await chainOf(entries)).db)).toEqual({
        ok: true,
        entries,
      });
    });

    it('has no gap after concurrent and rolled-back appends', async () => {
      const database = await chainOf(0);
      await Promise.allSettled(
        Array.from({ length: 30 }, (_, index) =>
          database.transaction(async tx => {
            tx.audit(event(`“${index}” \u0000 😀`));
            if (index % 3 === 0) {
              throw new Error('Rolled back');
            }
          }),
        ),
      );
      expect(await verifyChain(database.db)).toEqual({ ok: true, entries: 20 });
    });

    const rewrite = (sequence: number, rehash: boolean) => async db => {
      const row = await db('audit_entries').where({ sequence }).first();
      const text = row.text.replace('developer', 'platform-1');
      await db('audit_entries')
        .where({ sequence })
        .update({ text, hash: rehash ? sha256(text) : row.hash });
    };

    it.each([
      { name: 'an edited entry', at: 3, tamper: rewrite(3, false) },
      {
        name: 'an edited and re-hashed entry',
        at: 4,
        tamper: rewrite(3, true),
      },
      { name: 'a re-hashed last entry', at: 5, tamper: rewrite(5, true) },
      {
        name: 'a removed entry',
        at: 2,
        tamper: db => db('audit_entries').where({ sequence: 2 }).delete(),
      },
      {
        name: 'a cut tail',
        at: 4,
        tamper: db => db('audit_entries').where('sequence', '>', 3).delete(),
      },
      {
        name: 'an entry moved to another request',
        at: 1,
        tamper: db => db('audit_entries').update({ request_id: 'other' }),
      },
      {
        name: 'an entry past the head',
        at: 6,
        tamper: db =>
          db('audit_entries').insert({
            sequence: 6,
            text: '{}',
            hash: '',
            at: 0,
            actor: '',
            event: '',
          }),
      },
    ])('catches $name', async ({ at, tamper }) => {
      const { db } = await chainOf(5);
      await tamper(db);
      expect(await verifyChain(db)).toMatchObject({
        ok: false,
        firstBad: { sequence: at },
      });
    });
  },
);

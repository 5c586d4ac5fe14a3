import { createDeferred } from '@backstage/types';
import { once } from 'node:events';
import { databases, openDatabase } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { migrationsDirectory } from './Database';
import { LeaseLostError, Leases, revokeLease } from './Leases';

const options = { signal: new AbortController().signal };

describe.each(databases.eachSupportedId())('on %s', databaseId => {
  async function setUp(durationMs = 60_000) {
    const database = await openDatabase(await databases.init(databaseId));
    return { db: database.db, leases: new Leases(database, durationMs) };
  }

  it('gives a lease to one of many, and to the next once it is handed back', async () => {
    const { leases } = await setUp();
    const finish = createDeferred();
    const work = jest.fn(() => finish);
    let returned = 0;
    const attempts = Array.from({ length: 8 }, () =>
      leases.hold('work', options, work).then(() => returned++),
    );
    await eventually(() => expect(returned).toBe(7));
    finish.resolve();
    await Promise.all(attempts);
    expect(work).toHaveBeenCalledTimes(1);

    await leases.hold('work', options, work);
    expect(work).toHaveBeenCalledTimes(2);
  });

  it('fences out a holder whose lease ran out and was taken', async () => {
    const { db, leases } = await setUp();
    const write = jest.fn();
    await leases.hold('work', options, async first => {
      await db('leases').update({ expires_at: 1 });
      await leases.hold('work', options, async second => {
        await expect(first.transaction(write)).rejects.toThrow(LeaseLostError);
        expect([first.signal.aborted, second.signal.aborted]).toEqual([
          true,
          false,
        ]);
      });
    });
    expect(write).not.toHaveBeenCalled();
  });

  it.each([
    { name: 'is revoked', cause: db => revokeLease(db, 'work') },
    { name: 'cannot be renewed', cause: () => {} },
  ])('stops a holder whose lease $name', async ({ name, cause }) => {
    const { db, leases } = await setUp(400);
    const onRenew = async () => {
      if (name === 'cannot be renewed') {
        throw new Error('The database is away');
      }
    };
    let reason;
    await leases.hold('work', { ...options, onRenew }, async ({ signal }) => {
      await Promise.all([once(signal, 'abort'), cause(db)]);
      reason = signal.reason;
    });
    expect(reason).toBeInstanceOf(LeaseLostError);
  });

  it('migrates down with rows in the tables, and up again', async () => {
    const { db, leases } = await setUp();
    await leases.hold('work', options, async () => {});
    await db.migrate.rollback({ directory: migrationsDirectory }, true);
    expect(await db.schema.hasTable('leases')).toBe(false);
    await db.migrate.latest({ directory: migrationsDirectory });
    expect(await db('leases')).toEqual([]);
  });
});

import { mockServices } from '@backstage/backend-test-utils';
import { generateKeyPairSync } from 'node:crypto';
import { databases, openDatabase } from '../__testUtils__/databases';
import { Leases } from '../database/Leases';
import { sha256 } from './hash';
import { Notary } from './Notary';

const newKey = () => generateKeyPairSync('ed25519').privateKey;
const key = newKey();
const tables = ['audit_entries', 'audit_checkpoints', 'audit_head'];
const { signal } = new AbortController();

const event = (message: string) => ({
  actor: 'user:default/developer',
  event: 'test',
  message,
  requestId: 'r',
  cluster: 'garden/shop',
});

describe.each(databases.eachSupportedId())(
  'the audit chain on %s',
  databaseId => {
    let database;
    let db;
    let restoreEmpty;

    async function backUp() {
      const contents = await Promise.all(tables.map(table => db(table)));
      return async () => {
        for (const [index, table] of tables.entries()) {
          await db(table).delete();
          await db.batchInsert(table, contents[index]);
        }
      };
    }

    beforeAll(async () => {
      database = await openDatabase(await databases.init(databaseId));
      db = database.db;
      restoreEmpty = await backUp();
    });
    beforeEach(() => restoreEmpty());

    const append = (length: number) =>
      database.transaction(async tx =>
        Array.from({ length }, () => tx.audit(event('Did something.'))),
      );

    /** A replica that has just started. */
    function startNotary({ signing = [key], checkpointMs = 0 } = {}) {
      const deps = {
        approvers: ['group:default/platform'],
        auditor: mockServices.auditor.mock(),
        database,
        keys: { signing, encryption: [] },
        leases: new Leases(database, 60_000),
        logger: mockServices.logger.mock(),
        notifications: { send: jest.fn() },
        timing: { checkpointMs } as never,
      };
      const sent = () =>
        deps.auditor.createEvent.mock.calls.map(([call]) => call.meta);
      return Object.assign(new Notary(deps), { mocks: deps, sent });
    }

    /** Edits an entry, and makes the hashes fit as far as `through`. */
    async function rewrite(first: number, through: number) {
      let previous;
      for (let sequence = first; sequence <= through; sequence++) {
        const row = await db('audit_entries').where({ sequence }).first();
        const entry = JSON.parse(row.text);
        const text = JSON.stringify({
          ...entry,
          ...(previous ? { previous } : { message: 'Did nothing.' }),
        });
        previous = sha256(text);
        await db('audit_entries')
          .where({ sequence })
          .update({ text, hash: previous });
      }
      await db('audit_head')
        .where({ sequence: through })
        .update({ hash: previous });
    }

    async function cutBackTo(sequence: number) {
      await db('audit_entries').where('sequence', '>', sequence).delete();
      const { hash } = await db('audit_entries').where({ sequence }).first();
      await db('audit_head').update({ sequence, hash });
    }

    const entry = (sequence: number) => db('audit_entries').where({ sequence });

    it.each([0, 1, 2500])('verifies with %i entries', async entries => {
      await append(entries);
      const notary = startNotary();
      await notary.sweep(signal);
      const { checkpoint, ...verdict } = await notary.verify();
      expect(verdict).toEqual({ ok: true, entries });
      expect(checkpoint?.sequence ?? 0).toBe(entries);
    });

    it('has no gap and no false alarm among concurrent and rolled-back appends', async () => {
      await append(1);
      const notary = startNotary();
      await Promise.all(
        Array.from({ length: 30 }, async (_, index) => {
          await database
            .transaction(async tx => {
              tx.audit(event(`“${index}” \u0000 😀`));
              if (index % 3 === 0) {
                throw new Error('Rolled back');
              }
            })
            .catch(() => {});
          await notary.signNow();
          expect(await notary.verify()).toMatchObject({ ok: true });
        }),
      );
      expect(await notary.verify()).toMatchObject({ ok: true, entries: 21 });
    });

    // Checkpoints cover 2 and 5 of the 7 entries.
    it.each([
      {
        name: 'an edited entry',
        at: 3,
        tamper: () => entry(3).update({ text: '{}' }),
      },
      { name: 'a re-hashed entry', at: 4, tamper: () => rewrite(4, 4) },
      {
        name: 'a chain re-hashed to its end, at the first entry after a sound checkpoint',
        at: 3,
        tamper: () => rewrite(4, 7),
      },
      { name: 'a removed entry', at: 2, tamper: () => entry(2).delete() },
      { name: 'a removed last entry', at: 7, tamper: () => entry(7).delete() },
      { name: 'a cut tail', at: 4, tamper: () => cutBackTo(3) },
      {
        name: 'an entry past the head',
        at: 7,
        tamper: () => db('audit_head').update({ sequence: 6 }),
      },
      {
        name: 'an entry before the first',
        at: 1,
        tamper: async () =>
          db('audit_entries').insert({
            ...(await entry(1).first()),
            sequence: 0,
          }),
      },
      {
        name: 'a renumbered row',
        at: 7,
        tamper: () => entry(7).update({ sequence: 9 }),
      },
      {
        name: 'a forged checkpoint',
        at: 5,
        tamper: () =>
          db('audit_checkpoints')
            .where({ sequence: 5 })
            .update({ token: db.raw("token || 'A'") }),
      },
      ...Object.entries({
        at: 0,
        actor: 'x',
        event: 'x',
        request_id: null,
        target: 'x',
        name: 'x',
        owner: 'x',
        provider: 'x',
        environment: 'production',
        change_kind: 'approved',
      }).map(([column, value]) => ({
        name: `a changed column ${column}`,
        at: 3,
        tamper: () => entry(3).update({ [column]: value }),
      })),
    ])('catches $name', async ({ at, tamper }) => {
      for (const length of [2, 3]) {
        await append(length);
        await startNotary().signNow();
      }
      await append(2);
      await tamper();
      expect(await startNotary().verify()).toMatchObject({
        ok: false,
        entries: at - 1,
        firstBad: { sequence: at },
      });
    });

    it('files a gap in observation under its target', async () => {
      await database.transaction(async tx =>
        tx.audit({
          actor: 'slipway',
          event: 'target.unobserved',
          message: 'Not observed.',
          details: { target: 'garden' },
        }),
      );
      expect(await entry(1)).toMatchObject([{ target: 'garden', name: null }]);
    });

    it('signs once among replicas, when something is new and a checkpoint is due', async () => {
      await append(3);
      const replicas = [1, 2].map(() => startNotary({ checkpointMs: 600_000 }));
      await Promise.all(replicas.map(replica => replica.sweep(signal)));
      await startNotary().sweep(signal);
      await append(1);
      await startNotary({ checkpointMs: 600_000 }).sweep(signal);

      const stored = await db('audit_checkpoints');
      expect(stored).toHaveLength(1);
      expect(replicas.flatMap(replica => replica.sent())).toEqual([
        expect.objectContaining({ sequence: 3, checkpoint: stored[0].token }),
      ]);
    });

    it('reads only the new entries for a checkpoint', async () => {
      await append(50);
      await startNotary().signNow();
      await append(2);
      const read: number[] = [];
      const listener = rows =>
        Array.isArray(rows) &&
        read.push(...rows.filter(row => row.text).map(row => row.sequence));
      db.on('query-response', listener);
      await startNotary().signNow();
      db.off('query-response', listener);
      expect(read).toEqual([51, 52]);
    });

    it.each([
      { name: 'a re-hashed chain', tamper: () => rewrite(2, 5) },
      { name: 'a cut tail', tamper: () => cutBackTo(3) },
      {
        name: 'a cut tail that has grown back',
        tamper: () => cutBackTo(3).then(() => append(4)),
      },
      { name: 'a removed last entry', tamper: () => entry(5).delete() },
    ])('never signs $name, and says so', async ({ tamper }) => {
      await append(5);
      const [signer, follower] = [startNotary(), startNotary()];
      await signer.sweep(signal);
      await follower.sweep(signal);
      await tamper();

      const refusal = /refuses to sign the audit log/;
      await expect(startNotary().signNow()).rejects.toThrow(refusal);
      await expect(
        startNotary({ signing: [newKey()] }).signNow(),
      ).rejects.toThrow(refusal);

      await db('audit_checkpoints').delete();
      await expect(signer.signNow()).rejects.toThrow(refusal);
      await expect(follower.sweep(signal)).rejects.toThrow(refusal);
      await expect(follower.signNow()).rejects.toThrow(refusal);
      expect(await db('audit_checkpoints')).toEqual([]);
      const { auditor, logger, notifications } = follower.mocks;
      expect(logger.error).toHaveBeenCalledTimes(2);
      expect(auditor.createEvent).toHaveBeenCalledWith(
        expect.objectContaining({ severityLevel: 'critical' }),
      );
      expect(notifications.send).toHaveBeenCalledTimes(1);
      expect(await follower.verify()).toMatchObject({ ok: false });
      expect(logger.error).toHaveBeenLastCalledWith(
        expect.stringContaining('The audit log does not verify'),
      );
    });

    it('goes on after a restore once it is restarted, and shows the step back', async () => {
      const running = startNotary();
      await append(2);
      await running.sweep(signal);
      const restore = await backUp();
      await append(3);
      await running.sweep(signal);
      await restore();
      await append(4);
      await expect(running.sweep(signal)).rejects.toThrow(/restart every/);

      const restarted = startNotary();
      await restarted.sweep(signal);
      expect(restarted.sent()).toMatchObject([{ sequence: 6, after: 2 }]);
      expect(await restarted.verify()).toMatchObject({ ok: true, entries: 6 });
    });

    it('signs with the first key, verifies with all, and outlives a retired one', async () => {
      await append(2);
      await startNotary().signNow();
      await append(1);
      const next = newKey();
      const rotated = startNotary({ signing: [next, key] });
      await rotated.sweep(signal);
      expect(rotated.sent()).toMatchObject([{ sequence: 3, after: 2 }]);
      expect(await startNotary({ signing: [next] }).verify()).toMatchObject({
        ok: true,
        checkpoint: { sequence: 3 },
      });

      const replaced = startNotary({ signing: [newKey()] });
      expect(await replaced.verify()).toEqual({ ok: true, entries: 3 });
      await replaced.sweep(signal);
      expect(await replaced.verify()).toMatchObject({
        checkpoint: { sequence: 3 },
      });
    });
  },
);

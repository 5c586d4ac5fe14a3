import { createHash } from 'node:crypto';
import type { Knex } from 'knex';
import {
  type AuditExport,
  exportAudit,
  runVerifier,
} from '../../harness/verifier';
import { order, site } from './site';

interface Row {
  sequence: number;
  text: string;
  hash: string;
}

/** Changes the log at the entry `at`, which is a rejection with more entries after it. */
type Forgery = (rows: Row[], at: number) => Row[];

const edit: Forgery = (rows, at) =>
  rows.map(row =>
    row.sequence === at
      ? { ...row, text: row.text.replace('Too costly', 'Too cheap') }
      : row,
  );

const rehash: Forgery = (rows, at) => {
  let previous = rows[at - 2].hash;
  return edit(rows, at).map(row => {
    if (row.sequence < at) {
      return row;
    }
    const text = row.text.replace(JSON.parse(row.text).previous, previous);
    previous = createHash('sha256').update(text).digest('hex');
    return { ...row, text, hash: previous };
  });
};

const cut: Forgery = (rows, at) => rows.slice(0, at - 1);

const forgeries: { what: string; forge: Forgery }[] = [
  { what: 'an edited entry', forge: edit },
  {
    what: 'a removed entry',
    forge: (rows, at) => rows.filter(row => row.sequence !== at),
  },
  {
    what: 'two entries in the wrong order',
    forge: (rows, at) =>
      rows
        .with(at - 1, { ...rows[at], sequence: at })
        .with(at, { ...rows[at - 1], sequence: at + 1 }),
  },
  { what: 'an edited entry with all later ones re-hashed', forge: rehash },
  { what: 'a cut tail', forge: cut },
];

let rows: Row[];
let at: number;
let genuine: AuditExport;
/** The closing checkpoints of two exports: just before the entry `at`, and at the end. */
let kept: string;

const closingLine = ({ log }: AuditExport) => log.trim().split('\n').at(-1);
const auditor = () => site.at[0].auditor;
const failure = () => ({
  exitCode: 1,
  output: expect.stringContaining(`FAILED at entry ${at}.`),
});

function asExport(forged: Row[]): AuditExport {
  const lines = forged.map(row => `{"hash":"${row.hash}","entry":${row.text}}`);
  return { ...genuine, log: [...lines, closingLine(genuine), ''].join('\n') };
}

/** As somebody with the database's password would, who also sets the head to match. */
async function store(db: Knex, stored: Row[]): Promise<void> {
  const { sequence, hash } = stored.at(-1)!;
  await db.transaction(async tx => {
    await tx('audit_head').update({ sequence, hash });
    await tx('audit_entries').delete();
    await tx.batchInsert('audit_entries', stored, 200);
  });
}

describe('tampering with the audit log', () => {
  beforeAll(async () => {
    const { developer, 'platform-1': approver } = site.at[0];
    const { id } = await developer.cluster.createRequest(order('refused'));
    const earlier = await exportAudit(auditor());
    const { timeline } = await approver.cluster.reject(id, {
      comment: 'Too costly.',
    });
    at = timeline.find(({ message }) => /Too costly/.test(message))!.sequence;
    await developer.cluster.createRequest(order('afterwards'));
    await site.replicas[1].kill();
    genuine = await exportAudit(auditor());
    kept = [earlier, genuine].map(closingLine).join('\n');
    rows = await site.portal.database.query(db =>
      db('audit_entries').orderBy('sequence'),
    );
  });

  it('is not reported of a log that nobody touched', async () => {
    expect(asExport(rows)).toEqual(genuine);
    expect(await runVerifier(genuine, kept)).toMatchObject({ exitCode: 0 });
  });

  it.each(forgeries)(
    'in an export is caught with the public key alone: $what',
    async ({ forge }) => {
      const forged = asExport(forge(rows, at));

      expect(await runVerifier(forged)).toMatchObject({ exitCode: 1 });
      // Only a checkpoint before it can tell where a re-hashed stretch begins.
      expect(await runVerifier(forged, kept)).toEqual(failure());
    },
  );

  it('in an export is caught when the cut takes the checkpoint too', async () => {
    const log = genuine.log.split('\n').slice(0, at - 1);

    expect(await runVerifier({ ...genuine, log: log.join('\n') })).toEqual(
      failure(),
    );
  });

  it.each(forgeries)(
    'in the database is caught by the running portal: $what',
    async ({ forge }) => {
      const { database } = site.portal;
      await database.query(db => store(db, forge(rows, at)));
      try {
        expect(await auditor().cluster.verifyAudit()).toMatchObject({
          ok: false,
          firstBad: { sequence: at },
        });
      } finally {
        await database.query(db => store(db, rows));
      }
    },
  );

  it.each([
    { what: 'a re-hashed chain', forge: rehash, leeway: () => 0 },
    // The restarted portal writes new entries where the cut ones were, and nothing shows which are which.
    { what: 'a cut tail', forge: cut, leeway: () => rows.length - at },
  ])(
    'in the database, with its checkpoints deleted while the portal is down, is caught by one kept earlier: $what',
    async ({ forge, leeway }) => {
      await site.replicas[0].kill();
      await site.portal.database.query(async db => {
        await store(db, forge(rows, at));
        await db('audit_checkpoints').where('sequence', '>=', at).delete();
      });
      await site.restart(0);
      const exported = await exportAudit(auditor());

      expect(await runVerifier(exported)).toMatchObject({ exitCode: 0 });
      const { exitCode, output } = await runVerifier(exported, kept);
      const named = Number(/FAILED at entry (\d+)\./.exec(output)?.[1]);
      expect(exitCode).toBe(1);
      expect(named).toBeGreaterThanOrEqual(at);
      expect(named).toBeLessThanOrEqual(at + leeway());
    },
  );
});

import fc from 'fast-check';
import { chunk } from 'lodash';
import { Readable } from 'node:stream';
import {
  chainOf,
  checkpointAt,
  exportOf,
  newKey,
  signedAt,
  signer,
  tokenAt,
} from './__testUtils__/exports';
import { indexKeys } from './checkpoint';
import { maxLineLength } from './exportFormat';
import { verifyExport } from './verifyExport';

const seeded = { seed: 4, numRuns: 40 };
const keys = indexKeys([newKey().publicKey, signer.publicKey]);

async function verify(text: string, kept: any[] = [], chunkSize = 4096) {
  const chunks = chunk(Buffer.from(text), chunkSize).map(bytes =>
    Buffer.from(bytes),
  );
  return verifyExport(Readable.from(chunks), await keys, kept);
}

const anyMessages = fc.array(fc.string({ unit: 'binary' }), {
  minLength: 3,
  maxLength: 12,
});

/** A log, an index before its last entry, and the chain had that entry said something else. */
const anyLog = fc.tuple(anyMessages, fc.nat()).map(async ([messages, seed]) => {
  const index = seed % (messages.length - 1);
  const entries = chainOf(messages);
  const forged = chainOf(messages.with(index, `${messages[index]}!`));
  return { index, entries, forged, token: await tokenAt(entries.at(-1)) };
});

describe('an export', () => {
  it('verifies however it is saved and however it arrives', () =>
    fc.assert(
      fc.asyncProperty(
        anyLog,
        fc.constantFrom('', '\ufeff', '\n\n'),
        fc.constantFrom('\n', '\r\n', '\r', '\n\n', ' \r\n\t\r\n'),
        fc.boolean(),
        fc.integer({ min: 1, max: 300 }),
        async (log, start, lineEnd, trimmed, chunkSize) => {
          const { entries, token, index } = await log;
          const text = start + exportOf(entries, token).replace(/\n/g, lineEnd);
          const kept = [entries.at(-1), entries[index], entries[index]];
          expect(
            await verify(
              trimmed ? text.trimEnd() : text,
              kept.map(entry => checkpointAt(entry!)),
              chunkSize,
            ),
          ).toEqual({
            ok: true,
            entries: entries.length,
            checkpoint: { sequence: entries.length, at: signedAt },
          });
        },
      ),
      seeded,
    ));

  it.each([
    {
      name: 'an edited entry',
      tamper: ({ entries, forged, index, token }) =>
        exportOf(
          entries.with(index, { ...entries[index], text: forged[index].text }),
          token,
        ),
      cause: /not what was hashed/,
    },
    {
      name: 'a removed entry',
      tamper: ({ entries, index, token }) =>
        exportOf(entries.toSpliced(index, 1), token),
      cause: /removed or moved/,
    },
    {
      name: 'a reordered entry',
      tamper: ({ entries, index, token }) =>
        exportOf([...entries.toSpliced(index, 1), entries[index]], token),
      cause: /removed or moved/,
    },
    {
      name: 'a re-hashed entry',
      tamper: ({ entries, forged, index, token }) =>
        exportOf(entries.with(index, forged[index]), token),
      cause: /re-hashed/,
    },
    {
      name: 'a chain re-hashed from the entry after a kept checkpoint',
      tamper: ({ forged, token }) => exportOf(forged, token),
      keep: ({ entries, index }) => entries.slice(0, index),
      cause: /re-hashed: the chain differs from the checkpoint/,
    },
    {
      name: 'a chain re-hashed by the holder of the key, given kept checkpoints',
      tamper: async ({ forged }) =>
        exportOf(forged, await tokenAt(forged.at(-1))),
      keep: ({ entries }) => entries,
      cause: /^It was changed and re-hashed/,
    },
    {
      name: 'a cut tail',
      tamper: ({ entries, index }) => exportOf(entries.slice(0, index)),
      cause: /tail was cut|is empty/,
    },
    {
      name: 'a tail cut within a line',
      tamper: ({ entries, index }) =>
        exportOf(entries.slice(0, index + 1)).slice(0, -9),
      cause: /cut short|not what was hashed/,
    },
    {
      name: 'a cut tail under the closing checkpoint',
      tamper: ({ entries, index, token }) =>
        exportOf(entries.slice(0, index), token),
      cause: /missing/,
    },
    {
      name: 'a cut tail under an older checkpoint, given a kept one',
      tamper: async ({ entries, index }) =>
        exportOf(entries.slice(0, index + 1), await tokenAt(entries[index])),
      keep: ({ entries }) => entries.slice(-1),
      offset: 1,
      cause: /missing/,
    },
    {
      name: 'entries that the closing checkpoint does not cover',
      tamper: async ({ entries, index }) =>
        exportOf(entries, await tokenAt(entries[index])),
      offset: 1,
      cause: /lies beyond the checkpoint/,
    },
    {
      name: 'entries after the closing checkpoint',
      tamper: async ({ entries, index }) =>
        exportOf(entries.slice(0, index + 1), await tokenAt(entries[index])) +
        exportOf(entries.slice(index + 1)),
      offset: 1,
      cause: /added after/,
    },
    {
      name: 'a foreign key',
      tamper: async ({ forged }) =>
        exportOf(forged, await tokenAt(forged.at(-1), newKey().privateKey)),
      keep: ({ entries, index }) => entries.slice(0, index),
      cause: /not among the keys given/,
    },
    {
      name: 'a checkpoint with the signature of another',
      tamper: async ({ forged, token }) =>
        exportOf(
          forged,
          (await tokenAt(forged.at(-1))).slice(0, -86) + token.slice(-86),
        ),
      keep: ({ entries, index }) => entries.slice(0, index),
      cause: /does not match its signature/,
    },
  ])(
    'names the first bad entry of $name',
    ({ tamper, keep, cause, offset = 0 }) =>
      fc.assert(
        fc.asyncProperty(anyLog, async pending => {
          const log = await pending;
          const kept = keep?.(log).map(checkpointAt);
          expect(await verify(await tamper(log), kept)).toMatchObject({
            ok: false,
            firstBad: {
              sequence: log.index + 1 + offset,
              cause: expect.stringMatching(cause),
            },
          });
        }),
        seeded,
      ),
  );

  it('fails with any one character taken out', () =>
    fc.assert(
      fc.asyncProperty(anyLog, fc.nat(), async (log, seed) => {
        const { entries, token } = await log;
        const characters = [...exportOf(entries, token).trimEnd()];
        const text = characters.toSpliced(seed % characters.length, 1).join('');
        expect(await verify(text)).toMatchObject({ ok: false });
      }),
      { ...seeded, numRuns: 200 },
    ));

  it('stops reading at a line over the limit', async () => {
    const piece = Buffer.alloc(maxLineLength / 4, 'x');
    async function* endless() {
      for (;;) {
        yield piece;
      }
    }
    expect((await verifyExport(endless(), await keys)).firstBad).toEqual({
      sequence: 1,
      cause: 'A line is over the limit of 16,777,216 characters.',
    });
  });
});

import { createMockDirectory } from '@backstage/backend-test-utils';
import { generateKeyPairSync } from 'node:crypto';
import {
  chainOf,
  exportOf,
  newKey,
  signedAt,
  signer,
  tokenAt,
} from './__testUtils__/exports';
import { verifyAudit } from './command';

const folder = createMockDirectory();
const pem = ({ publicKey }) =>
  publicKey.export({ type: 'spki', format: 'pem' });

beforeAll(async () => {
  const retired = newKey();
  const quoted = await tokenAt({ sequence: 9, hash: '' }, newKey().privateKey);
  const entries = chainOf([`A comment: ${quoted}`, 'b', 'c', 'd']);
  const [first, second, third, last] = await Promise.all(
    entries.map(entry => tokenAt(entry)),
  );
  folder.setContent({
    'log.jsonl': exportOf(entries, last),
    'older.jsonl': exportOf(entries.slice(0, 2), second),
    'empty.jsonl': '',
    'utf16.jsonl': Buffer.from(`\ufeff${exportOf(entries, last)}`, 'utf16le'),
    'key.pem': pem(signer),
    'windows.pem': `\ufeffKey one\n${pem(retired)}\n${pem(signer)}`.replace(
      /\n/g,
      '\r\n',
    ),
    'retired.pem': pem(retired),
    'ec.pem': pem(generateKeyPairSync('ec', { namedCurve: 'P-256' })),
    'private.pem': signer.privateKey.export({ type: 'pkcs8', format: 'pem' }),
    'portal.log': [
      'info Another token: eyJhbGciOiJFUzI1NiJ9.e30.c2ln',
      JSON.stringify({ meta: { checkpoint: first }, status: 'initiated' }),
      JSON.stringify({ meta: { checkpoint: first }, status: 'succeeded' }),
      `info cluster.audit-checkpoint \u001b[36mmeta\u001b[39m={"checkpoint":"${second}"}`,
      `Today's was ${third}.`,
    ].join('\r\n'),
    'retired.txt': await tokenAt(entries[0], retired.privateKey),
    'wrapped.txt': `${first}\n${second.slice(0, 150)}\n${second.slice(150)}`,
  });
});

// prettier-ignore
it.each([
  ['verifies an export', 'log.jsonl --key key.pem', 0, `OK: entries 1 to 4, signed at ${signedAt}.`],
  ['reads several keys from one file, as Windows saves it', 'log.jsonl --key windows.pem', 0, 'OK'],
  ['takes the checkpoint of an older export', 'log.jsonl --key key.pem --checkpoint older.jsonl', 0, 'borne out: 1.'],
  ['finds checkpoints in a log', 'log.jsonl --key key.pem --checkpoint portal.log', 0, 'borne out: 3.'],
  ['takes several files of each', 'log.jsonl --key key.pem --key retired.pem --checkpoint retired.txt --checkpoint older.jsonl', 0, 'borne out: 2.'],
  ['explains itself', '--help', 0, 'Usage'],
  ['fails an export that ends before a kept checkpoint', 'older.jsonl --key key.pem --checkpoint log.jsonl', 1, 'FAILED at entry 3. It is missing'],
  ['fails an empty file', 'empty.jsonl --key key.pem', 1, 'FAILED at entry 1. The file is empty.'],
  ['fails another encoding, and names it as a cause', 'utf16.jsonl --key key.pem', 1, 'not saved as UTF-8'],
  ['fails a foreign key', 'log.jsonl --key retired.pem', 1, 'not among the keys given'],
  ['cannot check against a foreign key alone', 'log.jsonl --key key.pem --checkpoint retired.txt', 2, 'The first is signed by the key'],
  ['needs a key', 'log.jsonl', 2, 'Usage'],
  ['takes one export', 'log.jsonl older.jsonl --key key.pem', 2, 'Name one export'],
  ['refuses an unknown option', 'log.jsonl --key key.pem --checkpoints portal.log', 2, 'Unknown option'],
  ['says that a file is missing', 'none.jsonl --key key.pem', 2, 'none.jsonl: ENOENT'],
  ['refuses a private key', 'log.jsonl --key private.pem', 2, 'openssl pkey -pubout'],
  ['refuses another kind of key', 'log.jsonl --key ec.pem', 2, 'Expected Ed25519'],
  ['refuses a file without a checkpoint', 'log.jsonl --key key.pem --checkpoint key.pem', 2, 'with a checkpoint'],
  ['says that it passed over a checkpoint that was wrapped', 'log.jsonl --key key.pem --checkpoint wrapped.txt', 0, 'borne out: 1. Passed over: 1, of which the first cannot be read'],
])('%s', async (_, line, exitCode, message) => {
  const args = line
    .split(' ')
    .map(arg => (arg.startsWith('--') ? arg : folder.resolve(arg)));
  expect(await verifyAudit(args)).toEqual({
    exitCode,
    message: expect.stringContaining(message),
  });
});

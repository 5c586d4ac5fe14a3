import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeTemporaryFolder } from '../../system/harness/folders';
import { describeRuns, median, megabytes, round } from '../figures';
import { countFrom, readOptions } from '../options';
import type { Scorecard } from '../Scorecard';
import type { Reader, Reading } from './reader';
import { writeExport } from './writeExport';

const optionsShape = {
  entries: countFrom(10).default(1_000_000),
  rounds: countFrom(1).default(3),
};

function read(reader: Reader, path: string, keyPath: string): Reading {
  const entry = join(__dirname, 'reader.ts');
  return JSON.parse(
    execFileSync(
      process.execPath,
      [...process.execArgv, entry, reader, path, keyPath],
      { encoding: 'utf8' },
    ),
  );
}

function peakOf(readings: Reading[]): number {
  return megabytes(median(readings.map(({ peakRss }) => peakRss)));
}

export async function benchAudit(
  card: Scorecard,
  args: string[],
): Promise<void> {
  const { entries, rounds } = readOptions(args, optionsShape);
  const fewer = Math.round(entries / 10);
  const folder = makeTemporaryFolder('bench-audit');
  const [whole, tenth, key] = ['whole.jsonl', 'tenth.jsonl', 'key.pem'].map(
    name => join(folder, name),
  );
  try {
    const { publicKey, privateKey } = generateKeyPairSync('ed25519');
    writeFileSync(key, publicKey.export({ type: 'spki', format: 'pem' }));
    await writeExport(whole, entries, privateKey);
    await writeExport(tenth, fewer, privateKey);

    const baseline: Reading[] = [];
    const verifier: Reading[] = [];
    const smaller: Reading[] = [];
    while (baseline.length < rounds) {
      baseline.push(read('baseline', whole, key));
      verifier.push(read('verifier', whole, key));
      smaller.push(read('verifier', tenth, key));
    }
    const baselineMs = baseline.map(({ ms }) => ms);
    const verifierMs = verifier.map(({ ms }) => ms);
    card.report(
      `Verifying ${round(entries)} audit entries, an export of ${round(megabytes(statSync(whole).size))} MB`,
      [
        `parsing and hashing each line: ${describeRuns(baselineMs)}, peak RSS ${round(peakOf(baseline))} MB`,
        `verifying: ${describeRuns(verifierMs)}, peak RSS ${round(peakOf(verifier))} MB`,
        `verifying ${round(fewer)}: peak RSS ${round(peakOf(smaller))} MB`,
      ],
      [
        {
          what: 'against parsing and hashing',
          value: median(verifierMs) / median(baselineMs),
          unit: 'times',
          limit: { atMost: 3 },
        },
        {
          what: 'peak RSS against that for a tenth of the entries',
          value: peakOf(verifier) / peakOf(smaller),
          unit: 'times',
          limit: { atMost: 1.1 },
        },
      ],
    );
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

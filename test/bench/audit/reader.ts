// Reads one export in a process of its own, so that the peak memory is that reading's.
import { verifyAudit } from '@slipway/plugin-cluster-backend/commands';
import { hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { timed } from '../figures';

export interface Reading {
  ms: number;
  peakRss: number;
}

const readers = {
  /** By the chunk, since `readline` would be a slower baseline. */
  async baseline(path: string): Promise<void> {
    let unfinished = '';
    for await (const chunk of createReadStream(path, 'utf8')) {
      const lines = (unfinished + chunk).split('\n');
      unfinished = lines.pop()!;
      for (const line of lines) {
        JSON.parse(line);
        hash('sha256', line);
      }
    }
  },

  async verifier(path: string, keyPath: string): Promise<void> {
    const { exitCode, message } = await verifyAudit([path, '--key', keyPath]);
    if (exitCode !== 0) {
      throw new Error(message);
    }
  },
};

export type Reader = keyof typeof readers;

const [reader, path, keyPath] = process.argv.slice(2);
timed(() => readers[reader as Reader](path, keyPath)).then(({ ms }) => {
  const peakRss = process.resourceUsage().maxRSS * 1024;
  console.log(JSON.stringify({ ms, peakRss } satisfies Reading));
});

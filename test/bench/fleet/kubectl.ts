import { execFile } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { makeTemporaryFolder } from '../../system/harness/folders';
import { timed } from '../figures';
import type { FleetGarden } from './FleetGarden';

export interface KubectlTimes {
  tableMs: number;
  jsonMs: number;
}

/** Lists all Shoots in both forms, with discovery cached. */
export async function timeKubectl(garden: FleetGarden): Promise<KubectlTimes> {
  const cwd = makeTemporaryFolder('kubectl');
  const getShoots = (...args: string[]): Promise<{ stdout: Buffer }> =>
    promisify(execFile)(
      'kubectl',
      [
        '--kubeconfig=kubeconfig',
        '--cache-dir=cache',
        'get',
        'shoots',
        ...args,
      ],
      { cwd, encoding: 'buffer', maxBuffer: Infinity },
    );
  try {
    writeFileSync(join(cwd, 'kubeconfig'), garden.kubeconfig());
    await getShoots('--namespace=default');
    const table = await timed(() => getShoots('-A'));
    const json = await timed(() => getShoots('-A', '-o', 'json'));
    const rows = `${table.result.stdout}`.trim().split('\n').length - 1;
    if (rows !== garden.size) {
      throw new Error(`kubectl listed ${rows} of ${garden.size}.`);
    }
    return { tableMs: table.ms, jsonMs: json.ms };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

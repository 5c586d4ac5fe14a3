import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { startGarden, type Garden } from './gardener/startGarden';
import type { Generation } from './gardener/types';
import { startControl } from './startControl';

const targets: Record<string, Generation> = {
  'sandbox-gardener': 'v1.107',
  'sandbox-gardener-next': 'v1.149',
};

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      data: { type: 'string' },
      'operation-ms': { type: 'string', default: '15000' },
    },
  });
  const operationMs = Number(values['operation-ms']);
  if (!values.data)
    throw new Error('--data must name the folder that keeps its state.');
  if (!Number.isInteger(operationMs) || operationMs < 1)
    throw new Error('--operation-ms must be a whole number above 0.');

  const gardens = new Map<string, Garden>();
  for (const [target, generation] of Object.entries(targets)) {
    const garden = await startGarden({
      generation,
      operationMs,
      dataDir: join(values.data, target),
      existingShoots: true,
    });
    await writeFile(
      join(values.data, `${target}.kubeconfig`),
      garden.kubeconfig(),
      { mode: 0o600 },
    );
    gardens.set(target, garden);
  }
  const control = await startControl(gardens);
  await writeFile(join(values.data, 'sandbox-control.url'), control.url);
  process.stdout.write(
    `Sandbox ready: ${Object.keys(targets).join(' and ')} are stand-ins for Gardener. Faults are set at ${control.url}\n`,
  );
}

// Every write is on disk before it is answered, so a signal needs no handler.
main().catch(error => {
  process.stderr.write(`The sandbox could not start: ${error.message}\n`);
  process.exit(1);
});

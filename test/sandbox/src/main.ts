import { parseArgs } from 'node:util';
import { Demo } from './demo/Demo';
import { runGardens } from './demo/gardens';
import { runOpenShift } from './demo/openShift';
import { runOpenStack } from './demo/openStack';
import { runPuppet } from './demo/puppet';
import { readFleetSize } from './demo/readFleetSize';
import { startControl } from './startControl';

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
  const fleet = readFleetSize(process.env.SLIPWAY_FLEET);

  const demo = new Demo(values.data, operationMs);
  await Promise.all([
    runGardens(demo, fleet),
    runOpenStack(demo),
    runPuppet(demo),
    runOpenShift(demo),
  ]);
  const control = await startControl(demo.switches);
  await demo.write('sandbox-control.url', control.url);
  process.stdout.write(
    `Sandbox ready: every target named sandbox-* is a stand-in. Faults are set at ${control.url}\n`,
  );
}

// Every write is on disk before it is answered, so a signal needs no handler.
main().catch(error => {
  process.stderr.write(`The sandbox could not start: ${error.message}\n`);
  process.exit(1);
});

import { type GcpStandIn, startGcp } from '@slipway/sandbox';
import { setTimeout as sleep } from 'node:timers/promises';
import { openShiftProvider } from '../../plugins/cluster-backend/src/providers/openshift';
import {
  specOf,
  startSite,
  stepIdsOf,
} from '../../plugins/cluster-backend/src/providers/openshift/__testUtils__/startSite';
import {
  type Row,
  rowsOf,
} from '../../plugins/cluster-backend/src/providers/openshift/resources';
import { siteOf } from '../../plugins/cluster-backend/src/providers/openshift/Site';
import { layoutFor } from '../../plugins/cluster-backend/src/providers/openshift/spec';
import { planOf } from '../../plugins/cluster-backend/src/providers/shared/__testUtils__/drive';
import { memoryRecords } from '../../plugins/cluster-backend/src/providers/shared/__testUtils__/memoryRecords';
import { describeTime, round } from './figures';
import { readOptions } from './options';
import type { Scorecard } from './Scorecard';

const operationMs = 2000;

/** Google makes these within the call, with no operation to wait for. */
const immediateKinds: Row['kind'][] = ['zone', 'grants', 'bucket'];
const immediateWrite = /setIamPolicy|\/storage\/|\/managedZones( |\?)/;

interface Install {
  rows: Row[];
  /** By the last part of a step's id. */
  ms: Map<string, number>;
}

/** The operations in the longest chain of rows that need each other. */
function chainOf(rows: Row[]): number {
  const upTo = (row: Row): number =>
    (immediateKinds.includes(row.kind) ? 0 : 1) +
    Math.max(0, ...row.needs.filter(need => rows.includes(need)).map(upTo));
  return Math.max(0, ...rows.map(upTo));
}

/** Steps that only run the installer or talk to the cluster get no allowance. */
function criticalPathMs(step: string, rows: Row[]): number {
  if (step === 'apis') return operationMs;
  const stage = step === 'remove-bootstrap' ? 'bootstrap' : step;
  return operationMs * chainOf(rows.filter(row => row.stage === stage));
}

/** Holds each operation back until the one before it is done. */
function admitOneAtATime(gcp: GcpStandIn): void {
  let free = Promise.resolve();
  gcp.onRequest(line => {
    if (!gcp.writes.includes(line) || immediateWrite.test(line)) return;
    const turn = free;
    free = turn.then(() => sleep(operationMs));
    return turn;
  });
}

async function install(prepare?: (gcp: GcpStandIn) => void): Promise<Install> {
  const standIns = await startSite(() => startGcp({ operationMs }));
  try {
    const records = memoryRecords();
    const target = { readOnly: false, allowedServers: [], records };
    const config = openShiftProvider.configSchema.parse(standIns.config);
    const connection = openShiftProvider.connect(config, target);
    const order = specOf({ compute: [{ name: 'worker', replicas: 3 }] });
    const plan = await planOf(connection, 'lab', order);
    const refusal = plan.findings.find(({ severity }) => severity === 'error');
    if (refusal) throw new Error(`${refusal.path}: ${refusal.message}`);
    prepare?.(standIns.gcp);

    const context = records.begin(plan);
    const ms = new Map<string, number>();
    for (const id of stepIdsOf('create')) {
      const start = performance.now();
      await connection.steps[id](context);
      ms.set(id.split(':')[2], performance.now() - start);
    }
    const layout = layoutFor(siteOf(config, target), context.cluster);
    return { rows: rowsOf(layout), ms };
  } finally {
    await standIns.stop();
  }
}

export async function benchOpenShiftInstall(
  card: Scorecard,
  args: string[],
): Promise<void> {
  readOptions(args, {});
  console.log(
    `Three masters and three workers on the stand-ins, at ${operationMs} ms an operation. In seconds:`,
  );
  const { rows, ms } = await install();
  const serial = await install(admitOneAtATime);

  const lines = [...ms].map(([step, took]): [string, number[]] => [
    step,
    [criticalPathMs(step, rows), took, serial.ms.get(step) ?? NaN],
  ]);
  const totals = [0, 1, 2].map(column =>
    lines.reduce((sum, [, figures]) => sum + figures[column], 0),
  );
  lines.push(['total', totals]);
  console.table(
    Object.fromEntries(
      lines.map(([step, figures]) => {
        const [path, took, one] = figures.map(
          each => Math.round(each / 100) / 10,
        );
        return [
          step,
          { 'critical path': path, install: took, 'one at a time': one },
        ];
      }),
    ),
  );

  const [pathMs, installMs, serialMs] = totals;
  card.report(
    'An OpenShift install',
    [
      `the sum of the steps' critical paths: ${describeTime(pathMs)}`,
      `the install: ${describeTime(installMs)}`,
      `one resource at a time: ${describeTime(serialMs)}, or ${round(serialMs / pathMs)} times that sum`,
    ],
    [
      {
        what: 'against the critical paths',
        value: installMs / pathMs,
        unit: 'times',
        limit: { atMost: 1.3 },
      },
    ],
  );
}

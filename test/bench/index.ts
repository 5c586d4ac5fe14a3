import { availableParallelism, cpus } from 'node:os';
import { benchAudit } from './audit';
import { benchCatalog } from './catalog';
import { benchFleet } from './fleet';
import { benchOpenShiftInstall } from './openShiftInstall';
import { UsageError } from './options';
import { Scorecard } from './Scorecard';

type Benchmark = (card: Scorecard, args: string[]) => Promise<void>;

const benchmarks: Record<string, Benchmark> = {
  fleet: benchFleet,
  catalog: benchCatalog,
  audit: benchAudit,
  'openshift-install': benchOpenShiftInstall,
};

async function main([given, ...args]: string[]): Promise<void> {
  const names = Object.keys(benchmarks);
  if (given !== undefined && !names.includes(given)) {
    throw new UsageError(
      `Usage: npm run bench -- [${names.join(' | ')} [options]]`,
    );
  }
  console.log(
    `${availableParallelism()} × ${cpus()[0].model}, Node ${process.version}`,
  );
  const card = new Scorecard();
  for (const name of given ? [given] : names) {
    console.log(`\n# ${name}`);
    await card.attempt(name, () => benchmarks[name](card, args));
  }
  process.exitCode = card.conclude() ? 0 : 1;
}

main(process.argv.slice(2)).catch(error => {
  console.error(error instanceof UsageError ? error.message : error);
  process.exitCode = 1;
});

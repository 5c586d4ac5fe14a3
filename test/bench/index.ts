import { availableParallelism, cpus } from 'node:os';
import { benchOpenShiftInstall } from './openShiftInstall';

/** Each prints its figures, and resolves to whether they meet its goal. */
const benchmarks: Record<string, () => Promise<boolean>> = {
  'openshift-install': benchOpenShiftInstall,
};

async function main(given: string[]): Promise<boolean> {
  const names = Object.keys(benchmarks);
  if (given.some(name => !names.includes(name))) {
    console.error(`Usage: npm run bench -- [${names.join(' | ')}]`);
    return false;
  }
  console.log(
    `${availableParallelism()} × ${cpus()[0].model}, Node ${process.version}`,
  );
  let areMet = true;
  for (const name of given.length > 0 ? given : names) {
    console.log(`\n${name}`);
    areMet = (await benchmarks[name]()) && areMet;
  }
  return areMet;
}

main(process.argv.slice(2)).then(areMet => {
  process.exitCode = areMet ? 0 : 1;
});

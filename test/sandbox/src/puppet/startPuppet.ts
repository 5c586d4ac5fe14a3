import { join } from 'node:path';
import { startGitServer } from '../git/startGitServer';
import { Agents } from './Agents';
import { Balancer } from './Balancer';
import { controlRepository } from './controlRepository';
import { Eyaml } from './Eyaml';
import type { HostsCluster, Puppet, PuppetOptions, RunReport } from './types';

/** A control repository in Git, the eyaml keys, and stand-ins for the hosts. */
export async function startPuppet({
  folder,
  addresses = 4,
}: PuppetOptions): Promise<Puppet> {
  const [eyaml, git, balancer] = await Promise.all([
    Eyaml.open(folder),
    startGitServer({ dataDir: join(folder, 'git') }),
    Balancer.open(join(folder, 'clusters'), addresses),
  ]);
  const repository = git.repository('control', controlRepository);
  const agents = new Agents(repository, eyaml, balancer);
  let lastRound: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function run(...certnames: string[]): Promise<RunReport[]> {
    const round = lastRound.then(() => agents.run(certnames));
    lastRound = round.catch(() => undefined);
    return round;
  }

  function follow(pauseMs: number): void {
    const told = new Set<string>();
    const tell = (message: string): void => {
      if (!told.has(message)) process.stderr.write(`${message}\n`);
      told.add(message);
    };
    timer = setTimeout(async () => {
      try {
        for (const { certname, state, cause } of await run()) {
          if (state === 'failed')
            tell(`Puppet's stand-in failed on ${certname}: ${cause}`);
        }
      } catch (failure) {
        tell(`Puppet's stand-in cannot read the repository: ${failure}`);
      }
      timer?.refresh();
    }, pauseMs);
  }

  return {
    git,
    repository,
    publicKeyFile: eyaml.publicKeyFile,
    privateKeyFile: eyaml.privateKeyFile,
    controlPlaneUrls: balancer.offered,
    run,
    follow,
    cluster(url): HostsCluster {
      const cluster = balancer.find(url)?.inspect();
      if (!cluster) throw new Error(`No server has run with the URL ${url}.`);
      return cluster;
    },
    setFaults(faults): void {
      agents.faults = faults;
    },
    async stop(): Promise<void> {
      clearTimeout(timer);
      timer = undefined;
      await lastRound;
      await Promise.all([git.stop(), balancer.stop()]);
    },
  };
}

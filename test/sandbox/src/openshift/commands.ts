import { setTimeout as sleep } from 'node:timers/promises';
import { dayMs } from './certificates';
import type { Cluster } from './Cluster';
import type { Clusters } from './Clusters';
import { createIgnition } from './createIgnition';
import { createManifests } from './createManifests';
import { Exit } from './Exit';
import type { Cloud, Files, OpenShiftFaults, Run } from './types';

export interface World {
  gcp: Cloud;
  clusters: Clusters;
  api: { url: string; ca: string };
  faults: OpenShiftFaults;
}

export interface Terminal {
  info(message: string): void;
  isClosed(): boolean;
}

const pollMs = 10;

/** Resolves to the folder as the command leaves it. */
export async function runCommand(
  world: World,
  run: Run,
  terminal: Terminal,
): Promise<Files> {
  const { exit, expiredCertificates } = world.faults;
  if (exit && run.command.includes(exit.command)) {
    throw new Exit(exit.code, exit.message);
  }
  switch (run.command) {
    case 'create manifests':
      terminal.info('Consuming Install Config from target directory');
      return createManifests(world.gcp, run);
    case 'create ignition-configs': {
      terminal.info('Consuming Common Manifests from target directory');
      const endsAt = Date.now() + (expiredCertificates ? -60_000 : dayMs);
      const { files, blueprint } = await createIgnition(run, world.api, endsAt);
      world.clusters.add(blueprint);
      return files;
    }
    case 'wait-for bootstrap-complete':
      terminal.info('Waiting up to 45m0s for bootstrapping to complete...');
      await waitFor(world, run, terminal, 5, ({ isUp }) => isUp);
      terminal.info('It is now safe to remove the bootstrap resources');
      return run.files;
    case 'wait-for install-complete': {
      terminal.info('Waiting up to 40m0s for the cluster to initialize...');
      const { blueprint } = await waitFor(
        world,
        run,
        terminal,
        6,
        cluster => cluster.isUp && cluster.blueprint.phase === 'installed',
      );
      const password = run.files['auth/kubeadmin-password'];
      terminal.info(
        `Install complete!\nAccess the OpenShift web-console here: https://console-openshift-console.apps.${blueprint.domain}\nLogin to the console with user: "kubeadmin", and password: "${password}"`,
      );
      // The real one rewrites the file, to add the routers' authority.
      const kubeconfig = `apiVersion: v1\nkind: Config\n${run.files['auth/kubeconfig'].replace(/^apiVersion: v1\nkind: Config\n/, '')}`;
      return { ...run.files, 'auth/kubeconfig': kubeconfig };
    }
    default:
      throw new Exit(1, `the stand-in has no command "${run.command}"`);
  }
}

async function waitFor(
  world: World,
  { files }: Run,
  terminal: Terminal,
  exitCode: number,
  isDone: (cluster: Cluster) => boolean,
): Promise<Cluster> {
  if (!files['auth/kubeconfig']) {
    throw new Exit(1, 'loading kubeconfig: no such file or directory');
  }
  const { infraID } = JSON.parse(files['metadata.json']);
  const deadline = performance.now() + (world.faults.patienceMs ?? 60_000);
  for (;;) {
    const cluster = world.clusters.get(infraID);
    if (cluster && isDone(cluster)) return cluster;
    if (performance.now() > deadline || terminal.isClosed()) {
      const cause = cluster?.hindrance ?? 'the API does not answer';
      throw new Exit(exitCode, `timed out waiting for the condition: ${cause}`);
    }
    await sleep(pollMs);
  }
}

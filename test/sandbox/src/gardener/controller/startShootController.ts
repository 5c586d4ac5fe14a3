import { setTimeout as sleep } from 'node:timers/promises';
import { ApiException } from '@kubernetes/client-node';
import { defaults } from 'lodash';
import { failAnnotation, stallAnnotation } from './failures';
import { GardenClient } from './GardenClient';
import { stepCount, type Trouble } from './operations';
import { reconcile } from './reconcile';

export interface ShootControllerOptions {
  /** The YAML of a kubeconfig that may read the project and write Shoots and their status. */
  kubeconfig: string;
  namespace: string;
  operationMs: number;
  /** Writes no progress between an operation's start and its end, which spares an API server that has many. */
  skipProgress?: boolean;
  /** Limits it to some of the namespace's Shoots. */
  fieldSelector?: string;
  /** What goes wrong with a Shoot, besides what its annotations ask for. */
  troubleOf?: (name: string) => Trouble;
}

const longestPauseMs = 750;
const shortestPauseMs = 20;

/** Plays Gardener's scheduler and gardenlet for one namespace, through the Kubernetes API alone. */
export function startShootController(options: ShootControllerOptions): {
  stop(): Promise<void>;
} {
  const client = new GardenClient(options.kubeconfig, options.namespace);
  const stride = options.skipProgress ? stepCount : 1;
  const stepMs = (options.operationMs * stride) / stepCount;
  const turnsPerStep = Math.max(1, Math.ceil(stepMs / longestPauseMs));
  const pauseMs = Math.max(shortestPauseMs, stepMs / turnsPerStep);
  const stopping = new AbortController();
  let project: string | undefined;
  let lastComplaint = '';

  function complain(error: Error): void {
    // Losing a race with another writer is routine: the next turn reads the Shoot again.
    const lostRace =
      error instanceof ApiException && [404, 409].includes(error.code);
    if (lostRace || error.message === lastComplaint) return;
    lastComplaint = error.message;
    process.stderr.write(
      `The stand-in Shoot controller will try again: ${error.message}\n`,
    );
  }

  async function takeTurn(steps: number): Promise<void> {
    project ??= await client.projectName();
    for (const shoot of await client.listShoots(options.fieldSelector)) {
      if (stopping.signal.aborted) return;
      const { name, annotations } = shoot.metadata;
      const trouble = defaults({}, options.troubleOf?.(name), {
        errorCode: annotations?.[failAnnotation],
        stalledGeneration: Number(annotations?.[stallAnnotation]),
      });
      await reconcile(shoot, { client, project, steps, trouble }).catch(
        complain,
      );
    }
  }

  async function run(): Promise<void> {
    for (let turn = 0; !stopping.signal.aborted; turn++) {
      const pause = sleep(pauseMs, undefined, {
        signal: stopping.signal,
      }).catch(() => undefined);
      await takeTurn(turn % turnsPerStep === 0 ? stride : 0).catch(complain);
      await pause;
    }
  }

  const running = run();
  return {
    async stop(): Promise<void> {
      stopping.abort();
      await running;
    },
  };
}

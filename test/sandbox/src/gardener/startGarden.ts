import { join } from 'node:path';
import { issueToken, loadCredentials } from '../kubernetes/credentials';
import { DataFolder } from '../kubernetes/DataFolder';
import {
  startApiServer,
  type ServerFaults,
} from '../kubernetes/startApiServer';
import { Store } from '../kubernetes/Store';
import { shootStrategy } from './admission/shootStrategy';
import { kubeconfigSubresources } from './clusterAccess';
import { startShootController } from './controller/startShootController';
import { Fleet, type FleetSize, outsideFleet } from './Fleet';
import { writeKubeconfig } from './kubeconfig';
import { existingShoots } from './landscape/existingShoots';
import { gardenObjects } from './landscape/gardenObjects';
import { projects } from './landscape/projects';
import { publishAuthorities } from './publishAuthorities';
import { readOnlyResources, shoots } from './resources';
import { accountOf, rulesOf, type Member } from './roles';
import { controllerUser, type Generation } from './types';

export interface GardenOptions {
  generation: Generation;
  /** Keeps the state and the port. Without it, state is kept in memory. */
  dataDir?: string;
  /** Starts a new garden with Shoots in mixed health. */
  existingShoots?: boolean;
  /** Adds Shoots whose status keeps changing. */
  fleet?: FleetSize;
  /** How long a create, reconcile or delete takes. */
  operationMs?: number;
  /** False leaves Shoots as they were written. */
  reconcile?: boolean;
  /** Whoever confirmed a deletion may not carry it out. */
  dualApproval?: boolean;
}

export interface Faults extends ServerFaults {
  /** Gardener's error code, by the name of the Shoot whose operations are to fail. */
  failShoots?: Record<string, string>;
  /** The names of Shoots whose next change never finishes. The one after it does. */
  stallShoots?: string[];
}

export interface Garden {
  url: string;
  project: string;
  namespace: string;
  /** The YAML of a service account's kubeconfig. Its token lasts 90 days from the garden's start, or `days`. */
  kubeconfig(role?: Member | 'expired', days?: number): string;
  /** Replaces the previous faults. */
  setFaults(faults: Faults): void;
  dropWatches(): void;
  /** Makes resumed watches and continued lists get 410. */
  expireHistory(): void;
  stop(): Promise<void>;
}

const dayMs = 86_400_000;

/** Starts a stand-in for Gardener's API server and controllers, on loopback. */
export async function startGarden(options: GardenOptions): Promise<Garden> {
  const {
    generation,
    dataDir,
    dualApproval = false,
    operationMs = 15_000,
    reconcile = true,
  } = options;
  const project = projects[generation];
  const folder = dataDir ? new DataFolder(dataDir) : undefined;
  const store = new Store(
    dataDir ? new DataFolder(join(dataDir, 'objects')) : undefined,
  );
  const strategy = shootStrategy(generation, store, dualApproval);
  const credentials = await loadCredentials(folder);

  publishAuthorities(store, credentials.ca);
  gardenObjects(generation, { dualApproval }).forEach(object =>
    store.seed(object),
  );
  if (options.existingShoots && !folder?.read('seeded')) {
    existingShoots(generation, strategy).forEach(shoot => store.seed(shoot));
    folder?.write('seeded', true);
  }
  const fleet = new Fleet(store, project);
  if (options.fleet)
    fleet.start(options.fleet, existingShoots(generation, strategy));

  const minor = generation === 'v1.107' ? '31' : '35';
  const server = await startApiServer({
    preferredPort: folder?.read<number>('port'),
    credentials,
    store,
    resources: [
      { ...shoots, strategy, subresources: kubeconfigSubresources },
      ...readOnlyResources,
    ],
    rulesOf: user => rulesOf(project, user),
    version: { major: '1', minor, gitVersion: `v1.${minor}.0+stand-in` },
    internalUser: controllerUser,
  });
  folder?.write('port', Number(new URL(server.url).port));

  const startedAt = Date.now();
  const kubeconfigOf = (user: string, days: number): string =>
    writeKubeconfig({
      url: server.url,
      ca: credentials.ca,
      project,
      user,
      token: issueToken(credentials, user, startedAt + days * dayMs),
    });

  let failShoots = new Map<string, string>();
  let stalled = new Map<string, number>();
  const nextGenerationOf = (name: string): number =>
    (store.get(shoots.kind, project.namespace, name)?.metadata.generation ??
      0) + 1;
  const controller = reconcile
    ? startShootController({
        kubeconfig: kubeconfigOf(controllerUser, 3650),
        namespace: project.namespace,
        operationMs,
        fieldSelector: outsideFleet,
        troubleOf: name => ({
          errorCode: failShoots.get(name),
          stalledGeneration: stalled.get(name),
        }),
      })
    : undefined;

  return {
    url: server.url,
    project: project.name,
    namespace: project.namespace,
    kubeconfig: (role = 'admin', days = 90) =>
      kubeconfigOf(
        accountOf(project, role === 'expired' ? 'admin' : role),
        role === 'expired' ? -1 : days,
      ),
    setFaults(faults: Faults): void {
      failShoots = new Map(Object.entries(faults.failShoots ?? {}));
      stalled = new Map(
        faults.stallShoots?.map(name => [name, nextGenerationOf(name)]),
      );
      server.setFaults(faults);
    },
    dropWatches: server.dropWatches,
    expireHistory: () => store.compact(),
    async stop(): Promise<void> {
      fleet.stop();
      await controller?.stop();
      await server.stop();
    },
  };
}

export {
  startShootController,
  type ShootControllerOptions,
} from './gardener/controller/startShootController';
export { gardenObjects } from './gardener/landscape/gardenObjects';
export {
  startGarden,
  type Faults,
  type Garden,
  type GardenOptions,
} from './gardener/startGarden';
export type { Generation } from './gardener/types';
export type { HostedRepository, RepositorySeed } from './git/HostedRepository';
export { type GitServer, startGitServer } from './git/startGitServer';

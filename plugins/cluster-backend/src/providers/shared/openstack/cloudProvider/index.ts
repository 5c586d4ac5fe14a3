export { checkCloudOptions, cloudIdsOf, pinCloudOptions } from './check';
export {
  controllerChart,
  controllerManifests,
  controllerSecret,
  writeManifests,
} from './controller';
export { importCloudOptions, looksLikeCloudConf, readCloudConf } from './read';
export { afterEcho } from './readValue';
export { checkSignIn } from './signIn';
export { nestForRancher, rkeCloudProvider, writeCloudConf } from './write';

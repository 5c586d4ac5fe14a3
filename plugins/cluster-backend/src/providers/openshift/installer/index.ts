export { apiOf } from './api';
export {
  assertCertificatesFresh,
  bootstrapUserData,
  CertificatesExpiredError,
  haveCertificatesExpired,
} from './ignition';
export { prepareInstall } from './prepare';
export { type InstallerSetup } from './runInstaller';
export {
  discardInstallation,
  type Installation,
  readBootstrapIgnition,
  readInstallation,
  requireInstallation,
} from './stored';
export { waitForBootstrap, waitForInstall } from './waits';

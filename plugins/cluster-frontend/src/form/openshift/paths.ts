const gcp = 'installConfig.platform.gcp';
const networking = 'installConfig.networking';

export const paths = {
  release: 'release',
  baseDomain: 'installConfig.baseDomain',
  publish: 'installConfig.publish',
  credentialsMode: 'installConfig.credentialsMode',
  sshKey: 'installConfig.sshKey',
  serviceProject: `${gcp}.projectID`,
  hostProject: `${gcp}.networkProjectID`,
  region: `${gcp}.region`,
  network: `${gcp}.network`,
  controlPlaneSubnet: `${gcp}.controlPlaneSubnet`,
  computeSubnet: `${gcp}.computeSubnet`,
  allMachines: `${gcp}.defaultMachinePlatform`,
  controlPlane: 'installConfig.controlPlane',
  workers: 'installConfig.compute[0]',
  workerCount: 'installConfig.compute[0].replicas',
  networking,
  networkType: `${networking}.networkType`,
  machineNetwork: `${networking}.machineNetwork`,
  serviceNetwork: `${networking}.serviceNetwork`,
  clusterNetwork: `${networking}.clusterNetwork`,
};

/** Of a pool's machine type, zones and disk. */
export function machinesPath(pool: string): string {
  return `${pool}.platform.gcp`;
}

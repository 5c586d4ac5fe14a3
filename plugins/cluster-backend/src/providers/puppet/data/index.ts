export { EyamlKey } from './EyamlKey';
export { sealSecrets } from './seal';
export type { ClusterIdentity, SealedSecrets, WantedState } from './state';

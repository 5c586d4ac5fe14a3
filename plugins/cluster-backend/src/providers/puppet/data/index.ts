export { EyamlKey } from './EyamlKey';
export { sealedSecret, sealSecrets } from './seal';
export type { ClusterIdentity, SealedSecrets, WantedState } from './state';

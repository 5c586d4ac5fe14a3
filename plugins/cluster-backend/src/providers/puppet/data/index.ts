export { EyamlKey } from './EyamlKey';
export { sealedSecret, sealSecrets } from './seal';
export type {
  ClearSecrets,
  ClusterIdentity,
  SealedSecrets,
  WantedState,
} from './state';

export { issueKubeconfig } from './access';
export { clusterApiOf } from './clusterApi';
export {
  ensureSecrets,
  foreignTokenMessage,
  type GeneratedSecrets,
  readSecrets,
  rotateToken,
} from './generated';

export { issueKubeconfig } from './access';
export { clusterApiOf } from './clusterApi';
export {
  ensureSecrets,
  foreignTokenMessage,
  type GeneratedSecrets,
  readSecrets,
  removeSecrets,
  rotateToken,
} from './generated';

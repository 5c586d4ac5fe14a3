export { permissionsOf, quotaOf, type QuotaNeed } from './demands';
export { listByProject, type ListedResource } from './describe';
export {
  machinesOf,
  subnetsOf,
  unknownInfraId,
  type Layout,
  type Machine,
} from './layout';
export { stages, type Row, type Stage } from './rows';
export { rowsOf } from './table';

export { ClusterResources } from './ClusterResources';
export { permissionsOf, quotaOf, type QuotaNeed } from './demands';
export { listByProject, type ListedResource } from './describe';
export type { Supplies } from './kinds';
export {
  layoutOf,
  machinesOf,
  subnetsOf,
  unknownInfraId,
  type Layout,
  type Machine,
} from './layout';
export { listMachines, type LiveMachine } from './machines';
export { natCoverage, subnetsWithoutNat, type NatCoverage } from './nat';
export { stages, type Row, type Stage } from './rows';
export { rowsOf } from './table';

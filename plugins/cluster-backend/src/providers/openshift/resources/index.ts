export { ClusterResources } from './ClusterResources';
export { permissionsOf, quotaOf, type QuotaNeed } from './demands';
export { listByProject } from './describe';
export type { Supplies } from './kinds';
export { layoutOf, machinesOf, type Layout } from './layout';
export { listMachines, type LiveMachine } from './machines';
export { natCoverage } from './nat';
export type { Row, Stage } from './rows';
export { rowsOf } from './table';

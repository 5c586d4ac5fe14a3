export { describeMachinesChange, newlyNamedServers } from './changes';
export { describeRemoval, machineFacts } from './describe';
export { type Machine, surveyMachines } from './Holdings';
export {
  footprintOf,
  type Instance,
  instancesOf,
  type Layout,
  machinesOf,
  type Maker,
} from './layout';
export { type MachinesPlan, planMachines } from './plan/planMachines';
export { makeMachines } from './steps/make';
export { removeAllMachines, removeSurplusMachines } from './steps/remove';
export { holderAmong, instanceNameOf, ledgerKinds } from './tags';

export { judgeAdoption, mark } from './mark';
export { planAdopt } from './planAdopt';

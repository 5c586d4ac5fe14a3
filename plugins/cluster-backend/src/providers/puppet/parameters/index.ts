export { formatFaults } from './formats';
export { lineageOf, parametersOf, valueOf } from './lookup';
export { type Parameter, refusals } from './Parameter';
export { isHash, puppetType } from './puppetType';

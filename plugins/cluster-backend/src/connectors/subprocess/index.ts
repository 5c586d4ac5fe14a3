export { type ProgramResult, type ProgramRun, runProgram } from './runProgram';

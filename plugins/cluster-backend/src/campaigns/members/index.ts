export type { Candidate } from './Candidate';
export { chooseMembers } from './chooseMembers';
export { describeChange } from './describeChange';

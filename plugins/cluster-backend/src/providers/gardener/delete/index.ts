export { judgeDeletion } from './judgeDeletion';
export { planDelete } from './planDelete';
export { confirmDeletion, deleteShoot } from './steps';

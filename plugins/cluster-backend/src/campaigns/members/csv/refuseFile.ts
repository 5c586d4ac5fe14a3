import { refuse } from '../refuse';

export function refuseFile(code: string, message: string): never {
  return refuse(code, 'change.owners.text', message);
}

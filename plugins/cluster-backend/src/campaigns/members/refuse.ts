import { FindingsError } from '../../http/FindingsError';
import { error } from '../../providers/shared/findings';

/** Refuses the whole campaign. */
export function refuse(code: string, path: string, message: string): never {
  throw new FindingsError([error(code, path, message)]);
}

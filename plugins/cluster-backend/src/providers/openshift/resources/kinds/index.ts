import type { Row } from '../rows';
import { bucket } from './bucket';
import { compute } from './compute';
import { record, zone } from './dns';
import { account, grants } from './iam';
import type { Kind } from './kind';
import { backend, members } from './membership';

export type { Run, Supplies, Write } from './kind';

const kinds: { [Each in Row as Each['kind']]: Kind<Each> } = {
  account,
  backend,
  bucket,
  compute,
  grants,
  members,
  record,
  zone,
};

export function kindOf(row: Row): Kind<Row> {
  return kinds[row.kind];
}

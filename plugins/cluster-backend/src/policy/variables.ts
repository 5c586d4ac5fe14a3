import type { JsonObject, JsonValue } from '@backstage/types';
import { Environment as CelEnvironment } from '@marcbachmann/cel-js';
import type {
  Cost,
  Disruption,
  Environment,
  Operation,
  Size,
} from '@slipway/plugin-cluster-common';
import { mapValues } from 'lodash';

/** What a rule's condition is asked about. */
export interface Case {
  request: {
    operation: Operation;
    /** Empty if there is none. */
    action: string;
    name: string;
    owner?: string;
    /** The path of each change. */
    changes: string[];
    /** As it will be afterwards. */
    expiresAt?: Date;
  };
  requester: { ref: string; groups: string[] };
  target: { name: string; provider: string; sandbox: boolean };
  spec: JsonObject;
  environment: Environment;
  size?: Size;
  cost: Cost;
  disruption: Disruption;
  now: Date;
}

const timestamp = 'google.protobuf.Timestamp';
const counts = { min: 'int', max: 'int' };
const amounts = { min: 'double', max: 'double' };

export const cel = new CelEnvironment({ enableOptionalTypes: true })
  .registerVariable({
    name: 'request',
    schema: {
      operation: 'string',
      action: 'string',
      name: 'string',
      owner: 'string',
      changes: 'list<string>',
      expiresAt: timestamp,
    },
  })
  .registerVariable({
    name: 'requester',
    schema: { ref: 'string', groups: 'list<string>' },
  })
  .registerVariable({
    name: 'target',
    schema: { name: 'string', provider: 'string', sandbox: 'bool' },
  })
  .registerVariable('spec', 'map')
  .registerVariable('environment', 'string')
  .registerVariable({
    name: 'size',
    schema: { nodes: counts, cpus: amounts, memoryGiB: amounts },
  })
  .registerVariable({
    name: 'cost',
    schema: { known: 'bool', monthly: amounts, change: amounts },
  })
  .registerVariable('disruption', 'string')
  .registerVariable('now', timestamp);

/**
 * Whole numbers are ints, as in Kubernetes' own CEL. Objects are maps, since the
 * library tells a type by `constructor`, which a spec could have as a key.
 */
function celValue(value: JsonValue | undefined): unknown {
  if (Array.isArray(value)) {
    return value.map(celValue);
  }
  if (typeof value === 'object' && value !== null) {
    return new Map(
      Object.entries(value).map(([key, item]) => [key, celValue(item)]),
    );
  }
  return Number.isInteger(value) ? BigInt(value as number) : value;
}

/** What is unknown is absent, so that a rule that reads it fails rather than seeing 0. */
export function variablesOf({ spec, size, ...plain }: Case): object {
  return {
    ...plain,
    spec: celValue(spec),
    size: { ...size, nodes: size && mapValues(size.nodes, celValue) },
  };
}

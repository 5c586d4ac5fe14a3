import { isPlainObject } from 'lodash';
import { StatusError } from './errors';

type Scalar = 'string' | 'int32' | 'float64' | 'bool' | 'intOrString' | 'any';
export type Fields = { [field: string]: Shape };

/** The fields of a kind. `[shape]` is a list, and `{ '*': shape }` a map. */
export type Shape = Scalar | [Shape] | Fields;

const accepts: Record<Scalar, (value: unknown) => boolean> = {
  string: value => typeof value === 'string',
  int32: value => Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 31,
  float64: value => typeof value === 'number',
  bool: value => typeof value === 'boolean',
  intOrString: value => typeof value === 'string' || typeof value === 'number',
  any: () => true,
};

/** Gives the same shape to each of the space-separated names. */
export function each(shape: Shape, names: string): Fields {
  return Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map(name => [name, shape]),
  );
}

export const metadataShape: Fields = {
  ...each(
    'string',
    'name generateName namespace selfLink uid resourceVersion creationTimestamp deletionTimestamp',
  ),
  ...each('int32', 'generation deletionGracePeriodSeconds'),
  ...each({ '*': 'string' }, 'labels annotations'),
  ...each(['any'], 'ownerReferences managedFields'),
  finalizers: ['string'],
};

function jsonType(value: unknown): string {
  if (Array.isArray(value)) return 'array';
  return typeof value === 'boolean' ? 'bool' : typeof value;
}

function zeroValue(shape: Shape): unknown {
  return shape === 'string' ? '' : {};
}

/** Reads JSON as a typed API server does: nulls and unknown fields drop out, and a wrong type is a 400. */
export function decode(
  body: unknown,
  root: Shape,
  refusal: string,
): { value: unknown; unknownFields: string[] } {
  const unknownFields: string[] = [];

  function read(value: unknown, shape: Shape, path: string): unknown {
    const mismatch = (type: string): StatusError =>
      new StatusError(
        400,
        `${refusal}: json: cannot unmarshal ${jsonType(value)} into Go struct field ${path.replace(/\[\d+\]/g, '')} of type ${type}`,
      );

    if (typeof shape === 'string') {
      if (!accepts[shape](value)) throw mismatch(shape);
      return value;
    }
    if (Array.isArray(shape)) {
      if (!Array.isArray(value)) throw mismatch('slice');
      return value.map((item, index) =>
        read(item ?? zeroValue(shape[0]), shape[0], `${path}[${index}]`),
      );
    }
    if (!isPlainObject(value)) throw mismatch('struct');
    const known: Array<[string, unknown]> = [];
    for (const [key, child] of Object.entries(value as object)) {
      const childPath = path ? `${path}.${key}` : key;
      const childShape = Object.hasOwn(shape, key) ? shape[key] : shape['*'];
      if (!childShape) unknownFields.push(childPath);
      else if (child !== null)
        known.push([key, read(child, childShape, childPath)]);
    }
    return Object.fromEntries(known);
  }

  return { value: read(body, root, ''), unknownFields };
}

import { mapValues } from 'lodash';
import { parseArgs } from 'node:util';
import { z } from 'zod';

/** Its message says it all, so no stack trace is printed. */
export class UsageError extends Error {}

export function countFrom(least: number): z.ZodCoercedNumber {
  return z.coerce.number().int().min(least);
}

/** Each key of the shape is an option that takes a value. */
export function readOptions<Shape extends z.ZodRawShape>(
  args: string[],
  shape: Shape,
): z.output<z.ZodObject<Shape>> {
  const options = mapValues(shape, () => ({ type: 'string' as const }));
  try {
    return z.object(shape).parse(parseArgs({ args, options }).values);
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? z.prettifyError(error)
        : (error as Error).message;
    const names = Object.keys(shape).map(name => `--${name}`);
    throw new UsageError(`${cause}\nOptions: ${names.join(', ') || 'none'}.`);
  }
}

import { z } from 'zod';

// A value that comes from an environment variable is text.

export const flagSchema = z
  .union([z.boolean(), z.stringbool()], 'Expected true or false')
  .default(false);

export const amountSchema = z.preprocess(
  value =>
    typeof value === 'string' && /^\d+(\.\d+)?$/.test(value.trim())
      ? Number(value)
      : value,
  z.number('Expected a number, such as 2 or 0.25').nonnegative(),
);

export const countSchema = amountSchema.pipe(z.int().positive());

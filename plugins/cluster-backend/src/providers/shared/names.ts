import { z } from 'zod';

export const dnsLabelSchema = z
  .string()
  .max(63, 'The name is too long.')
  .regex(
    /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/,
    'A name has only lower-case letters, digits and hyphens, and starts and ends with a letter or digit.',
  );

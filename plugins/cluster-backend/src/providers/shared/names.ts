import { z } from 'zod';

export const dnsLabelSchema = z
  .string()
  .regex(
    /^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$/,
    'A name has at most 63 lower-case letters, digits and hyphens, and starts and ends with a letter or digit.',
  );

import { z } from 'zod';

const textSchema = z.string().trim().max(2000);

export const approvalSchema = z.object({
  digest: z.string(),
  comment: textSchema.optional(),
});
export const rejectionSchema = z.object({
  comment: textSchema.min(
    1,
    'Say why, so that the requester can put it right.',
  ),
});
export const commentSchema = z.object({
  comment: textSchema.min(1, 'The comment is empty.'),
});
export const emergencySchema = z.object({
  digest: z.string(),
  reason: textSchema.min(1, 'Say why this cannot wait for its votes.'),
});

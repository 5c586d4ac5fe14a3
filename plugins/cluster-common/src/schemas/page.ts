import { z } from 'zod';

/** @public */
export interface Page<Item> {
  items: Item[];
  totalItems: number;
  pageInfo: { nextCursor?: string };
}

export function pageSchema<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({
    items: z.array(item),
    totalItems: z.number(),
    pageInfo: z.object({ nextCursor: z.string().optional() }),
  });
}

export const pageQueryShape = {
  limit: z.coerce.number<number | string>().int().min(1).max(500).default(50),
  cursor: z.string().max(1000).optional(),
};

export const filterSchema = z.string().max(253).optional();

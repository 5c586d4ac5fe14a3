import { z } from 'zod';
import { Service, type ServiceOptions } from './Service';

const imageSchema = z.object({
  id: z.string(),
  name: z
    .string()
    .nullish()
    .transform(name => name ?? ''),
  status: z.string(),
  /** GiB. */
  min_disk: z.number().nullish(),
  /** MiB. */
  min_ram: z.number().nullish(),
});

export type Image = z.infer<typeof imageSchema>;

export class Glance {
  readonly #service: Service;

  constructor(options: ServiceOptions) {
    this.#service = new Service(
      { name: 'Glance', type: 'image', version: 'v2' },
      options,
    );
  }

  images(): Promise<Image[]> {
    // Its own page size is 25.
    return this.#service.list(['images'], 'images', imageSchema, {
      limit: '200',
    });
  }
}
